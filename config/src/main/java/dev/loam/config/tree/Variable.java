package dev.loam.config.tree;

import dev.loam.hcl.eval.TypeConstraint;
import dev.loam.hcl.source.Range;
import dev.loam.values.Marks;
import dev.loam.values.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An input variable.
 *
 * @param typed whether it has a {@code type} argument
 * @param defaultValue already converted to the type; absent if the variable is required
 */
public record Variable(
    String name,
    TypeConstraint type,
    boolean typed,
    @Nullable Value defaultValue,
    @Nullable String description,
    boolean nullable,
    boolean sensitive,
    boolean ephemeral,
    boolean constant,
    @Nullable String deprecated,
    List<Condition> validations,
    Range range) {
  public Marks marks() {
    return (sensitive ? Marks.SENSITIVE : Marks.NONE)
        .union(ephemeral ? Marks.EPHEMERAL : Marks.NONE);
  }

  /**
   * What the variable holds when it is given this, or nothing: the value converted, or the default.
   * Null if it needs a default and has none. Throws a {@link ValueException} if the value does not
   * fit.
   */
  public @Nullable Value settle(@Nullable Value given) {
    Value value = given == null || (given.isNull() && !nullable) ? defaultValue : type.apply(given);
    return value == null ? null : value.withMarks(marks());
  }
}
