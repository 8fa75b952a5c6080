package dev.loam.engine.eval;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Resource;
import dev.loam.engine.object.Parts;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.ValuePath;
import dev.loam.values.convert.Conversions;
import org.jspecify.annotations.Nullable;

/** What one instance of a list block asks for. Any part may be unknown. */
public record ListArguments(Value config, Value includeResource, Value limit) {
  private static final long DEFAULT_LIMIT = 100;

  /** Evaluates them, and has the provider look at them. */
  public static ListArguments of(Member member, StrictEvaluator evaluation) {
    Resource.Listing written = requireNonNull(member.block().listing());
    Value limit = setting("limit", written.limit(), Value.of(DEFAULT_LIMIT), member, evaluation);
    if (limit.isKnown() && limit.asNumber().toLong().orElse(-1) < 0) {
      throw invalid(
          "limit", "It must be a whole number, zero or more.", requireNonNull(written.limit()));
    }
    ListArguments arguments =
        new ListArguments(
            member.configuration(),
            setting("include_resource", written.includeResource(), Value.FALSE, member, evaluation),
            limit);
    member.subject().validateList(arguments);
    return arguments;
  }

  private static Value setting(
      String name,
      @Nullable Expression written,
      Value usual,
      Member member,
      StrictEvaluator evaluation) {
    if (written == null) {
      return usual;
    }
    Value value = evaluation.evaluate(written, member.scope()).unmarkedDeep();
    if (value.isNull()) {
      throw invalid(name, "It is null. Leave the argument out to get the default.", written);
    }
    try {
      return Conversions.convert(value, usual.type());
    } catch (ValueException e) {
      throw invalid(
          name, "It must be " + usual.type().describe() + ": " + e.getMessage() + ".", written);
    }
  }

  private static DiagnosticException invalid(String name, String detail, Expression written) {
    return new DiagnosticException(Diagnostic.error("Invalid " + name, detail, written.range()));
  }

  /** The name of an argument that is not known, if there is one. */
  public @Nullable String unknown() {
    return Parts.firstUnknown(config) instanceof ValuePath path
        ? Parts.spell(path)
        : !limit.isKnown() ? "limit" : includeResource.isKnown() ? null : "include_resource";
  }
}
