package dev.loam.model.explain;

import dev.loam.model.plan.Invocation;
import java.util.List;

/** Why an action is to be invoked. The steps go from it, through its trigger, to the root cause. */
public record ActionExplanation(
    Invocation invocation, List<Explanation.Step> steps, Explanation.Root root) {
  public ActionExplanation moved(Explanation.Places places) {
    return new ActionExplanation(
        invocation,
        steps.stream()
            .map(step -> new Explanation.Step(step.text(), places.of(step.range())))
            .toList(),
        new Explanation.Root(root.kind(), root.text(), places.of(root.range())));
  }
}
