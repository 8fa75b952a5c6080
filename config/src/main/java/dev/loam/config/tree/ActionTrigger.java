package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ResourceName;
import dev.loam.model.plan.Invocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@code action_trigger} block. */
public record ActionTrigger(
    List<Invocation.Moment> events,
    @Nullable Expression condition,
    List<Entry> actions,
    Range range) {
  /** An action of the same module. Its key may refer to {@code count.index} or {@code each.key}. */
  public record Entry(ResourceName action, @Nullable Expression key, Range range) {}

  public boolean mayComeBefore() {
    return events.stream().anyMatch(Invocation.Moment::isBefore);
  }
}
