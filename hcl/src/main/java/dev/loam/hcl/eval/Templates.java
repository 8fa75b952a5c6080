package dev.loam.hcl.eval;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.Marks;
import dev.loam.values.Refinement;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.Objects;

/** Evaluates string templates. */
final class Templates {
  /** The most text that an unknown string remembers of its start. */
  private static final int LONGEST_PREFIX = 128;

  private Templates() {}

  static Value template(Evaluation evaluation, Expression.Template template, Scope scope) {
    StringBuilder text = new StringBuilder();
    Marks marks = Marks.NONE;
    boolean known = true;
    for (Expression part : template.parts()) {
      Value given = evaluation.value(part, scope);
      marks = given.isNull() ? marks : marks.union(given.marks());
      Value value =
          given.isKnown()
              ? evaluation.require(given, Type.STRING, "interpolated value", part, scope)
              : null;
      known &= value != null;
      if (known && value != null) {
        text.append(value.asString());
      }
    }
    if (known) {
      return Value.of(text.toString()).withMarks(marks);
    }
    int length =
        text.length() <= LONGEST_PREFIX
            ? text.length()
            : text.offsetByCodePoints(LONGEST_PREFIX + 1, -1);
    return Value.unknown(Type.STRING, Refinement.NOT_NULL.withPrefix(text.substring(0, length)))
        .withMarks(marks);
  }

  static Value repeat(Evaluation evaluation, Expression.TemplateFor directive, Scope scope) {
    Value turns = evaluation.value(directive.loop(), scope);
    if (!turns.isWhollyKnown()) {
      // As in Terraform, most marks show only once the text is known.
      return Value.unknown(Type.STRING).withMarks(turns.isKnown() ? turns.marks() : Marks.NONE);
    }
    StringBuilder text = new StringBuilder();
    for (Value turn : turns.elements()) {
      text.append(turn.asString());
    }
    return Value.of(text.toString()).withMarks(turns.deepMarks());
  }

  static Value json(Evaluation evaluation, Expression.JsonString string, Scope scope) {
    if (scope.isConstant()) {
      return Value.of(string.text());
    }
    Diagnostics errors = new Diagnostics();
    Expression template = string.reader().template(errors);
    for (Diagnostic error : errors.list()) {
      evaluation.fail(
          error.summary(),
          error::detail,
          Objects.requireNonNullElse(error.range(), string.range()),
          null,
          scope);
    }
    return evaluation.value(template, scope);
  }
}
