package dev.loam.engine.eval;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Node;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.Value;

/** Works out variables, locals, outputs and checks, each in one module instance. */
public record NamedValues(
    Variables variables, OutputEvaluator outputs, Formulas formulas, Conditions conditions) {
  /** Gives the value of a local's or an output's expression. */
  public interface Formulas {
    Value evaluate(Node node, Expression expression, ModuleScope scope);
  }

  public void evaluate(Node.Named node, Frame frame) {
    switch (node) {
      case Node.Input input -> variables.evaluate(input, frame);
      case Node.LocalValue local -> local(local, frame, formulas);
      case Node.Result output ->
          frame.outputs.put(output.name(), outputs.evaluate(output, frame, formulas));
      case Node.Check check -> check(check, frame);
    }
  }

  /** Finds the node's mistakes. What crosses the edge of a module is unknown afterwards. */
  public void validate(Node.Named node, Frame frame, Formulas learning) {
    switch (node) {
      case Node.Input input -> variables.validate(input, frame);
      case Node.LocalValue local -> local(local, frame, learning);
      case Node.Result output ->
          frame.outputs.put(output.name(), outputs.validate(output, frame, learning));
      case Node.Check check -> check(check, frame);
    }
  }

  private static void local(Node.LocalValue node, Frame frame, Formulas formulas) {
    Expression expression = requireNonNull(frame.module().locals().get(node.name())).expression();
    frame.locals.put(node.name(), formulas.evaluate(node, expression, frame.scope()));
  }

  private void check(Node.Check node, Frame frame) {
    conditions.check(
        requireNonNull(frame.module().checks().get(node.name())).assertions(),
        frame.scope(),
        CheckLedger.Owner.of(node),
        "Check assertion");
  }
}
