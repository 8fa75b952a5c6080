package dev.loam.views.text;

import dev.loam.model.address.Target;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.Schemas;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.views.diff.Difference;
import dev.loam.views.terminal.Ansi;
import dev.loam.views.terminal.Text;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The text of single changes, which a plan's listing and its page share. */
public final class ChangeText {
  private ChangeText() {}

  /**
   * A page is passed around, so unlike a plan's listing it also hides unmarked copies of secrets.
   */
  public static String plain(ResourceChange change, Schemas schemas, Secrets secrets) {
    return write(
            change, planned(change, schemas, secrets::markCopies), false, false, new Text(false))
        .toString();
  }

  public static String plainDrift(ResourceChange change, Schemas schemas, Secrets secrets) {
    Difference difference =
        Difference.ofDrift(
            secrets.markCopies(change.before()),
            secrets.markCopies(change.after()),
            schema(change, schemas),
            List.of(ValuePath.ROOT));
    return write(change, difference, true, false, new Text(false)).toString();
  }

  public static String plainOutputs(Plan plan, Secrets secrets) {
    Text text = new Text(false);
    Difference.writeOutputs(outputs(plan, secrets::markCopies), text, false);
    return text.toString();
  }

  static NameMap<Difference> outputs(Plan plan) {
    return outputs(plan, UnaryOperator.identity());
  }

  private static NameMap<Difference> outputs(Plan plan, UnaryOperator<Value> shown) {
    return plan.outputs()
        .mapValues((_, output) -> {
          Marks marks = output.sensitive() || output.wasSensitive() ? Marks.SENSITIVE : Marks.NONE;
          return Difference.ofOutput(
              shown.apply(output.before().withMarks(marks)),
              shown.apply(output.after().withMarks(marks)));
        });
  }

  static Difference planned(ResourceChange change, Schemas schemas) {
    return planned(change, schemas, UnaryOperator.identity());
  }

  private static Difference planned(
      ResourceChange change, Schemas schemas, UnaryOperator<Value> shown) {
    Value after = change.action() == Action.FORGET ? change.before() : change.after();
    return Difference.ofObject(
        shown.apply(change.before()),
        shown.apply(after),
        schema(change, schemas),
        change.replacePaths());
  }

  static Difference drifted(ResourceChange change, Schemas schemas, List<ValuePath> relevant) {
    return Difference.ofDrift(change.before(), change.after(), schema(change, schemas), relevant);
  }

  static Text write(
      ResourceChange change,
      Difference difference,
      boolean drift,
      boolean showSensitive,
      Text text) {
    Headings.write(change, drift, text);
    text.styled(
            Headings.symbol(change.action())
                + (change.action() == Action.NO_OP ? " " : Ansi.RESET + " "))
        .add(Headings.blockHeader(change.address().name()));
    difference.writeChange(text, change.importing() != null, showSensitive);
    return text.styled("\n");
  }

  private static ObjectSchema schema(ResourceChange change, Schemas schemas) {
    return schemas.resource(change.provider().source(), change.address().name()).object();
  }

  /** A clause that says what the plan was limited to, if it was. */
  public static String limits(Plan plan) {
    return plan.targets().isEmpty()
        ? ""
        : (plan.targets().excluding() ? ", without " : ", limited to ")
            + plan.targets().addresses().stream()
                .map(Target::toString)
                .collect(Collectors.joining(", "));
  }
}
