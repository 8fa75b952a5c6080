package dev.loam.engine.plan;

import dev.loam.engine.eval.Subject;
import dev.loam.engine.task.Slots;
import java.util.List;

/** The planning of one object. */
record InstanceStep(Subject subject, Runnable work) {
  /** Says whether all succeeded. */
  static boolean runAll(Slots slots, int rank, List<InstanceStep> steps) {
    return slots.forEach(rank, steps, step -> step.subject().attempt(step.work()));
  }
}
