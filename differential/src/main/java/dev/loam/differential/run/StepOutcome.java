package dev.loam.differential.run;

import dev.loam.differential.run.ComparedEngine.Result;

/**
 * What an engine made of a step.
 *
 * @param shown the plan as JSON, or nothing if planning failed
 * @param graph the apply's graph in DOT, which only the peer is asked for
 * @param state the state afterwards, with {@linkplain SteadyNames steady names}
 */
public record StepOutcome(Result plan, String shown, String graph, Result apply, String state) {}
