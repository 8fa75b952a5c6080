package dev.loam.engine.explain;

import dev.loam.hcl.source.Range;
import dev.loam.model.explain.Explanation;
import dev.loam.model.explain.Explanation.Kind;
import dev.loam.model.explain.Explanation.Root;
import dev.loam.model.plan.ResourceChange;
import dev.loam.values.ValuePath;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps within one object, and where they lead. */
sealed interface Answer {
  List<Explanation.Step> steps();

  /** To a change in another object. */
  record Further(List<Explanation.Step> steps, Question next) implements Answer {}

  record Final(List<Explanation.Step> steps, Root root) implements Answer {}

  /**
   * To something that may have changed. It is {@code secret} if that is all that keeps it from
   * being known.
   */
  record Possible(List<Explanation.Step> steps, Root root, boolean secret) implements Answer {}

  static Answer root(Kind kind, String text, @Nullable Range range) {
    return new Final(List.of(), new Root(kind, text, range));
  }

  static Answer possible(Kind kind, String text, @Nullable Range range) {
    return new Possible(List.of(), new Root(kind, text, range), false);
  }

  static Answer ask(ResourceChange change, @Nullable ValuePath path) {
    return new Further(List.of(), new Question(change, path));
  }

  default Answer after(String text, @Nullable Range range) {
    return after(List.of(new Explanation.Step(text, range)));
  }

  default Answer after(List<Explanation.Step> earlier) {
    List<Explanation.Step> all = Stream.concat(earlier.stream(), steps().stream()).toList();
    return switch (this) {
      case Further further -> new Further(all, further.next());
      case Final end -> new Final(all, end.root());
      case Possible maybe -> new Possible(all, maybe.root(), maybe.secret());
    };
  }
}
