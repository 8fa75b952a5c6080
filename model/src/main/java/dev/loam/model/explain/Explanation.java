package dev.loam.model.explain;

import dev.loam.hcl.source.Range;
import dev.loam.model.plan.ResourceChange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why one object changes.
 *
 * @param steps from the change back towards its root cause
 * @param whole false if the steps were cut short
 */
public record Explanation(ResourceChange change, List<Step> steps, boolean whole, Root root) {
  /** Gives a place another file name. */
  public interface Places {
    @Nullable Range of(@Nullable Range range);
  }

  public Explanation moved(Places places) {
    return new Explanation(
        change,
        steps.stream().map(step -> new Step(step.text(), places.of(step.range()))).toList(),
        whole,
        new Root(root.kind(), root.text(), places.of(root.range())));
  }

  /** One sentence, which shows no sensitive value, and the text that it is about. */
  public record Step(String text, @Nullable Range range) {}

  /** Where a chain of causes ends. Changes with the same cause have equal roots. */
  public record Root(Kind kind, String text, @Nullable Range range) {}

  /** {@code STATE} is something that an earlier run left, and {@code NONE} is for no change. */
  public enum Kind {
    EDIT,
    VARIABLE,
    DRIFT,
    DATA,
    FLAG,
    FUNCTION,
    STATE,
    NONE
  }
}
