package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ResourceName;
import dev.loam.values.ValuePath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A resource's {@code lifecycle} block.
 *
 * @param createBeforeDestroy as written, before it spreads upstream
 * @param ignoreChanges as written: {@code tags.Name} has two attribute steps, even where tags is a
 *     map
 */
public record Lifecycle(
    boolean createBeforeDestroy,
    @Nullable Expression preventDestroy,
    boolean ignoreAllChanges,
    List<Ignored> ignoreChanges,
    List<Trigger> replaceTriggeredBy,
    List<Condition> preconditions,
    List<Condition> postconditions,
    List<ActionTrigger> actionTriggers) {
  public static final Lifecycle DEFAULT =
      new Lifecycle(false, null, false, List.of(), List.of(), List.of(), List.of(), List.of());

  public record Ignored(ValuePath path, Range range) {}

  /**
   * An entry of {@code replace_triggered_by}: a managed resource of the same module.
   *
   * @param key a literal, {@code count.index} or {@code each.key}; absent where no instance is
   *     named
   * @param path the attribute, or the root for the object as a whole
   */
  public record Trigger(
      ResourceName resource, @Nullable Expression key, ValuePath path, Range range) {}

  public boolean hasConditions() {
    return !preconditions.isEmpty() || !postconditions.isEmpty();
  }
}
