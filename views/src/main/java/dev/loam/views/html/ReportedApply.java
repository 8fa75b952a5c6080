package dev.loam.views.html;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.Timing;
import dev.loam.model.state.CheckResult;
import dev.loam.model.state.OutputValue;
import dev.loam.values.NameMap;
import java.util.List;

/**
 * How applying went.
 *
 * @param timings of every attempt, in the order in which they started
 * @param diagnostics those of every attempt, so there may be errors although it succeeded
 * @param checks as the last attempt left them
 * @param outputs as they are stored now
 */
public record ReportedApply(
    boolean succeeded,
    ApplyAccount account,
    List<Timing> timings,
    List<Diagnostic> diagnostics,
    List<CheckResult> checks,
    NameMap<OutputValue> outputs) {}
