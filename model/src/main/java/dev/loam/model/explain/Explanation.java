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

  public Explanation in(String name, Places places) {
    return new Explanation(
        change,
        steps.stream().map(step -> new Step(step.text(), places.of(step.range()))).toList(),
        whole,
        root.in(name, places));
  }

  /** One sentence, which shows no sensitive value, and the text that it is about. */
  public record Step(String text, @Nullable Range range) {}

  /** Where a chain of causes ends. Changes with the same cause have equal roots. */
  public record Root(Kind kind, String text, @Nullable Range range) {
    private static final String IN_ROOT = ", in the root ";

    /** As the cause is told in an estate. One that came from further up keeps its root. */
    public Root in(String root, Places places) {
      return new Root(
          kind, text.contains(IN_ROOT) ? text : text + IN_ROOT + root, places.of(range));
    }
  }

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
