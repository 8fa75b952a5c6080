package dev.loam.model.explain;

import dev.loam.model.plan.Invocation;
import java.util.List;

/**
 * Why an action is to be invoked. Each chain goes from it, through its trigger, to a root cause.
 */
public record ActionExplanation(Invocation invocation, List<Explanation.Chain> chains) {
  public ActionExplanation moved(Explanation.Places places) {
    return new ActionExplanation(
        invocation, chains.stream().map(chain -> chain.moved(places)).toList());
  }
}
