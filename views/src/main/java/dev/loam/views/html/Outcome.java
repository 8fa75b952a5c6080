package dev.loam.views.html;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.Timing;
import java.util.List;

/**
 * How applying went.
 *
 * @param timings of every attempt, in the order in which they started
 * @param errors those of every attempt, so there may be some although it succeeded
 */
public record Outcome(
    boolean succeeded, ApplyAccount account, List<Timing> timings, List<Diagnostic> errors) {}
