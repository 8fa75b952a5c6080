package dev.loam.model.explain;

import dev.loam.hcl.source.Range;
import dev.loam.model.plan.ResourceChange;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why one object changes.
 *
 * @param steps from the change back towards its root cause
 * @param whole false if the steps were cut short
 * @param others the further causes, where there are several
 */
public record Explanation(
    ResourceChange change, List<Step> steps, boolean whole, Root root, List<Chain> others) {
  /** Gives a place another file name. */
  public interface Places {
    @Nullable Range of(@Nullable Range range);
  }

  public Explanation in(String name, Places places) {
    return new Explanation(
        change,
        Step.moved(steps, places),
        whole,
        root.in(name, places),
        others.stream().map(other -> other.in(name, places)).toList());
  }

  public List<Chain> chains() {
    return Stream.concat(Stream.of(new Chain(steps, root)), others.stream()).toList();
  }

  /** One sentence, which shows no sensitive value, and the text that it is about. */
  public record Step(String text, @Nullable Range range) {
    static List<Step> moved(List<Step> steps, Places places) {
      return steps.stream().map(step -> new Step(step.text(), places.of(step.range()))).toList();
    }
  }

  /** The way to one root cause. */
  public record Chain(List<Step> steps, Root root) {
    public Chain in(String name, Places places) {
      return new Chain(Step.moved(steps, places), root.in(name, places));
    }

    public Chain moved(Places places) {
      return new Chain(Step.moved(steps, places), root.moved(places));
    }
  }

  /**
   * Where a chain of causes ends. Changes with the same cause have equal roots.
   *
   * @param possible for the kind {@code UNKNOWN}, what the cause may be
   */
  public record Root(Kind kind, String text, @Nullable Range range, List<Root> possible) {
    private static final String IN_ROOT = ", in the root ";

    public Root(Kind kind, String text, @Nullable Range range) {
      this(kind, text, range, List.of());
    }

    /** As the cause is told in an estate. One that came from further up keeps its root. */
    public Root in(String root, Places places) {
      return new Root(kind, text.contains(IN_ROOT) ? text : text + IN_ROOT + root, range, possible)
          .moved(places);
    }

    Root moved(Places places) {
      return new Root(
          kind, text, places.of(range), possible.stream().map(each -> each.moved(places)).toList());
    }
  }

  /** {@code STATE} is something that an earlier run left, and {@code NONE} is for no change. */
  public enum Kind {
    EDIT,
    VARIABLE,
    FILE,
    DRIFT,
    DATA,
    PROVIDER,
    MODULE,
    PARTIAL_APPLY,
    FLAG,
    FUNCTION,
    STATE,
    UNKNOWN,
    NONE
  }
}
