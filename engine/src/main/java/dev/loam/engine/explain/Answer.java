package dev.loam.engine.explain;

import dev.loam.config.tree.Resource;
import dev.loam.hcl.source.Range;
import dev.loam.model.explain.Explanation;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.ResourceChange;
import dev.loam.values.ValuePath;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps within one object, and either the question that they lead to or the root cause. */
sealed interface Answer {
  List<Explanation.Step> steps();

  record Further(List<Explanation.Step> steps, Question next) implements Answer {}

  record Final(List<Explanation.Step> steps, Explanation.Root root) implements Answer {}

  static Answer root(Explanation.Kind kind, String text, @Nullable Range range) {
    return new Final(List.of(), new Explanation.Root(kind, text, range));
  }

  static Answer drifted(PlanIndex index, ResourceChange drift) {
    return Answer.root(
        Explanation.Kind.DRIFT,
        "drift: "
            + drift.address()
            + " was "
            + (drift.action() == Action.DELETE ? "deleted" : "changed")
            + " outside loam",
        index.block(drift) instanceof Resource block ? block.range() : null);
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
    };
  }
}
