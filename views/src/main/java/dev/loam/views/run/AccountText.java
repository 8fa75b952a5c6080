package dev.loam.views.run;

import dev.loam.model.address.ObjectAddress;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.Event;
import dev.loam.views.text.Totals;
import java.util.List;
import java.util.Locale;

/** Says what a failed or stopped apply did, what it left undone, and how to go on. */
final class AccountText {
  private static final int LONGEST_LIST = 10;

  private AccountText() {}

  static String of(ApplyAccount account, boolean destroy) {
    StringBuilder text =
        new StringBuilder(
            "The "
                + (destroy ? "destroy" : "apply")
                + " did not finish. Done: "
                + Totals.of(account).done()
                + "\n");
    boolean unanswered = undone(account, text);
    String command = destroy ? "\"loam destroy\"" : "\"loam apply\"";
    text.append('\n');
    if (unanswered) {
      text.append("Check whether the unanswered operations took effect. ");
    }
    return text.append(
            account.failed().isEmpty() && account.actions(ApplyAccount.Fate.FAILED).isEmpty()
                ? "Run "
                : "Deal with the errors, then run ")
        .append(command)
        .append(" again to plan what is left.")
        .toString();
  }

  /** Lists what is left, and says whether any of it went unanswered. */
  static boolean undone(ApplyAccount account, StringBuilder text) {
    List<ApplyAccount.Step> unanswered =
        account.failed().stream().filter(ApplyAccount.Step::outcomeUnknown).toList();
    list(
        text,
        "Failed",
        account.failed().stream()
            .filter(step -> !step.outcomeUnknown())
            .map(step -> step(step.operation(), step.address()))
            .toList(),
        LONGEST_LIST);
    // Never cut short: each may be an object that the state does not hold.
    list(
        text,
        "No answer from the provider, so these may have happened",
        unanswered.stream().map(step -> step(step.operation(), step.address())).toList(),
        Integer.MAX_VALUE);
    list(
        text,
        "Not attempted",
        account.notAttempted().stream()
            .map(held ->
                step(held.operation(), held.address())
                    + (held.cause() == null
                        ? ": the run was stopped"
                        : ": held back by " + held.cause()))
            .toList(),
        LONGEST_LIST);
    list(
        text,
        "Actions that failed, perhaps after part of their work",
        actions(account, ApplyAccount.Fate.FAILED),
        Integer.MAX_VALUE);
    list(
        text,
        "Actions that may have run",
        actions(account, ApplyAccount.Fate.UNANSWERED),
        Integer.MAX_VALUE);
    list(
        text,
        "Actions that were due and never started, which only -invoke will run now",
        actions(account, ApplyAccount.Fate.DUE),
        Integer.MAX_VALUE);
    list(
        text,
        "Actions not attempted",
        actions(account, ApplyAccount.Fate.NOT_STARTED),
        LONGEST_LIST);
    return !unanswered.isEmpty() || !account.actions(ApplyAccount.Fate.UNANSWERED).isEmpty();
  }

  private static List<String> actions(ApplyAccount account, ApplyAccount.Fate fate) {
    return account.actions().stream()
        .filter(each -> each.fate() == fate)
        .map(each ->
            each.invocation() + (each.cause() == null ? "" : ": held back by " + each.cause()))
        .toList();
  }

  private static String step(Event.Operation operation, ObjectAddress address) {
    return operation.name().toLowerCase(Locale.ROOT) + " " + address;
  }

  private static void list(StringBuilder text, String title, List<String> lines, int limit) {
    if (lines.isEmpty()) {
      return;
    }
    text.append('\n').append(title).append(" (").append(lines.size()).append("):\n");
    lines.stream().limit(limit).forEach(line -> text.append("  ").append(line).append('\n'));
    if (lines.size() > limit) {
      text.append("  and ").append(lines.size() - limit).append(" more\n");
    }
  }
}
