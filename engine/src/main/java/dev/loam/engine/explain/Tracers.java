package dev.loam.engine.explain;

import dev.loam.engine.baseline.Past;
import dev.loam.model.plan.ResourceChange;
import java.util.HashMap;
import java.util.Map;

/** Gives the tracer for each object's past. Those with the same past share all that was traced. */
final class Tracers {
  private final PlanIndex index;
  private final Map<Past, Tracer> tracers = new HashMap<>();

  Tracers(PlanIndex index) {
    this.index = index;
  }

  Tracer of(ResourceChange change) {
    return since(index.pasts.of(change.address().instance(), change.previousAddress()));
  }

  Tracer since(Past past) {
    return tracers.computeIfAbsent(past, _ -> new Tracer(index, past));
  }
}
