package dev.loam.engine.eval;

import dev.loam.values.MappingValue;
import dev.loam.values.Refinement;
import dev.loam.values.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@code terraform_remote_state} that another root of the estate answers for.
 *
 * @param value the whole object, without marks
 */
public record LinkRead(Value value, boolean changing) {
  /** Null for any other data source. */
  public static @Nullable LinkRead of(Subject subject, Value config) {
    if (!Upstreams.isLink(subject.address().name())
        || !subject.providerAddress().source().isBuiltIn()) {
      return null;
    }
    Value arguments = config.unmarkedDeep();
    Value defaults = arguments.attribute("defaults");
    if (!(subject.upstreams().find(subject.address().instance(), arguments)
        instanceof Upstreams.Foreseen foreseen)) {
      return null;
    }
    Map<String, Value> outputs =
        new HashMap<>(defaults instanceof MappingValue given ? given.entries() : Map.of());
    // An unknown may turn out null, and so be missing, and then a default of any type applies.
    foreseen
        .values()
        .forEach((name, output) ->
            outputs.merge(
                name,
                output,
                (_, _) ->
                    output.isKnown() || Refinement.of(output).notNull() ? output : Value.DYNAMIC));
    return new LinkRead(
        Value.object(
            arguments
                .entries()
                .with("outputs", defaults.isKnown() ? Value.object(outputs) : Value.DYNAMIC)),
        foreseen.changing());
  }
}
