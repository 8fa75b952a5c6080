package dev.loam.model.run;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.Invocation;
import dev.loam.model.state.Attempt;
import dev.loam.model.state.Intent;
import dev.loam.values.StringValue;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The warnings about actions that earlier runs started and never heard from, or never got to. */
final class UnfinishedActions {
  private UnfinishedActions() {}

  /** {@code planned} are the actions of the plan at hand. */
  static List<Diagnostic> warnings(List<Attempt> attempts, List<Invocation> planned) {
    List<Diagnostic> found = new ArrayList<>();
    for (Attempt.Stage stage : List.of(Attempt.Stage.STARTED, Attempt.Stage.DUE)) {
      List<Attempt> listed =
          attempts.stream()
              .filter(attempt -> attempt.isAction() && attempt.stage() == stage)
              .toList();
      if (!listed.isEmpty()) {
        found.add(warning(stage == Attempt.Stage.DUE, listed, planned));
      }
    }
    return found;
  }

  private static Diagnostic warning(boolean due, List<Attempt> attempts, List<Invocation> planned) {
    Map<ObjectAddress, List<Intent>> coming =
        planned.stream()
            .map(each -> each.intent(Instant.EPOCH))
            .collect(Collectors.groupingBy(Intent::address));
    StringBuilder text =
        new StringBuilder(
            due
                ? "Each of these belongs to a change that an earlier run made or had come to, and"
                    + " that run never started it:\n"
                : "An earlier run started each of these, and never learned the result. Check what"
                    + " it did before it runs again:\n");
    for (Attempt attempt : attempts) {
      Intent intent = attempt.intent();
      text.append("\n  ")
          .append(attempt.address())
          .append(
              intent.arguments().get("triggered_by") instanceof StringValue(String resource)
                      && intent.arguments().get("event") instanceof StringValue(String event)
                  ? " (" + event + " of " + resource + ")"
                  : " (-invoke)")
          .append(due ? "" : ", started " + intent.started().truncatedTo(ChronoUnit.SECONDS))
          .append(
              coming.getOrDefault(attempt.address(), List.of()).stream()
                      .anyMatch(next -> next.repeats(intent))
                  ? "; this plan runs it" + (due ? "" : " again")
                  : "");
    }
    text.append("\n\nRunning an action ends its warning, and so does dismissing it:\n");
    attempts.stream()
        .map(attempt -> Shell.quote(attempt.address().toString()))
        .distinct()
        .forEach(address ->
            text.append("\n  loam apply -invoke=" + address + "\n  loam state dismiss " + address));
    return Diagnostic.warning(
        (attempts.size() == 1 ? "An action" : attempts.size() + " actions")
            + (!due
                ? " may have run"
                : (attempts.size() == 1 ? " was" : " were") + " due and never started"),
        text.toString());
  }
}
