package dev.loam.engine.eval;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Output;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Range;
import dev.loam.model.plan.OutputChange;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.ValueException;

/** Gives an output its value in one module instance. */
public final class OutputEvaluator {
  private final Conditions conditions;
  private final NameMap<OutputChange> planned;

  OutputEvaluator(Conditions conditions, NameMap<OutputChange> planned) {
    this.conditions = conditions;
    this.planned = planned;
  }

  /** As in Terraform, a caller is validated without the values of its modules' outputs. */
  Value validate(Node.Result node, Frame frame, NamedValues.Formulas formulas) {
    evaluate(node, frame, formulas);
    return Value.DYNAMIC.withMarks(marks(declaration(node, frame)));
  }

  Value evaluate(Node.Result node, Frame frame, NamedValues.Formulas formulas) {
    Output output = declaration(node, frame);
    ModuleScope scope = frame.scope();
    conditions.check(
        output.preconditions(), scope, CheckLedger.Owner.of(node), "Output precondition");
    // What was reviewed is what is stored, though a file that it came from may have changed.
    if (node.module().isRoot()
        && planned.get(node.name()) instanceof OutputChange change
        && change.after().isWhollyKnown()) {
      return change.after().withMarks(marks(output));
    }
    Value value = formulas.evaluate(node, output.expression(), scope);
    try {
      value = output.type() == null ? value : output.type().apply(value);
    } catch (ValueException e) {
      throw refuse(
          "Invalid value for " + node,
          "It does not suit the output's type: " + e.describe() + ".",
          output.expression().range());
    }
    if (node.module().isRoot()
        && output.ephemeral()
        && !frame.surroundings().configuration().tested()) {
      throw refuse(
          "Ephemeral root output",
          "The root module's outputs are stored in the state, so only those of other modules can be"
              + " ephemeral.",
          output.range());
    }
    if (!output.ephemeral() && value.deepMarks().ephemeral()) {
      throw refuse(
          "Output holds an ephemeral value",
          "Only a child module's output with ephemeral = true can pass one on.",
          output.expression().range());
    }
    if (node.module().isRoot() && !output.sensitive() && value.deepMarks().sensitive()) {
      throw refuse(
          "Output holds a sensitive value",
          "Add sensitive = true to confirm that it should be exported, or wrap the part that is no"
              + " secret in nonsensitive(...).",
          output.range());
    }
    return value.withMarks(marks(output));
  }

  static Marks marks(Output output) {
    return Marks.of(output.sensitive(), output.ephemeral());
  }

  private static Output declaration(Node.Result node, Frame frame) {
    return requireNonNull(frame.module().outputs().get(node.name()));
  }

  private static DiagnosticException refuse(String summary, String detail, Range range) {
    return new DiagnosticException(Diagnostic.error(summary, detail, range));
  }
}
