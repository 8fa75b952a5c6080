package dev.loam.views.text;

import dev.loam.model.Phrase;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.ResourceChange;

/** The counts of a summary line. */
public record Totals(int imported, int added, int changed, int destroyed, int invoked) {
  public static Totals of(Plan plan) {
    int imported = 0;
    int added = 0;
    int changed = 0;
    int destroyed = 0;
    for (ResourceChange change : plan.shownChanges()) {
      imported += change.importing() == null ? 0 : 1;
      added += change.action().creates() ? 1 : 0;
      changed += change.action() == Action.UPDATE ? 1 : 0;
      destroyed += change.action().deletes() ? 1 : 0;
    }
    return new Totals(imported, added, changed, destroyed, plan.invocations().size());
  }

  public static Totals of(ApplyAccount account) {
    return new Totals(
        account.imported(),
        account.added(),
        account.changed(),
        account.destroyed(),
        account.actions(ApplyAccount.Fate.DONE).size());
  }

  public Totals plus(Totals more) {
    return new Totals(
        imported + more.imported,
        added + more.added,
        changed + more.changed,
        destroyed + more.destroyed,
        invoked + more.invoked);
  }

  /** For a part of a plan, in a form that no tool takes for a total. */
  public String inWords() {
    return (imported > 0 ? "import " + imported + ", " : "")
        + "add "
        + added
        + ", change "
        + changed
        + ", destroy "
        + destroyed
        + (invoked > 0 ? ", invoke " + invoked : "")
        + ".";
  }

  /** What follows "Plan: ". */
  public String planned() {
    return (imported > 0 ? imported + " to import, " : "")
        + added
        + " to add, "
        + changed
        + " to change, "
        + destroyed
        + " to destroy."
        + (invoked > 0 ? " Actions: " + invoked + " to invoke." : "");
  }

  public String done() {
    return (imported > 0 ? imported + " imported, " : "")
        + added
        + " added, "
        + changed
        + " changed, "
        + destroyed
        + " destroyed."
        + (invoked > 0 ? " Actions: " + invoked + " invoked." : "");
  }

  /** The last line of a successful apply. */
  public String completed(boolean destroyCommand) {
    return destroyCommand
        ? Phrase.DESTROYED + " " + destroyed + " destroyed."
        : Phrase.APPLIED + " " + done();
  }

  /** What a root's plan comes to, in a few words. */
  public static String summary(Plan plan) {
    return plan.errored()
        ? "failed"
        : !plan.shownChanges().isEmpty() || !plan.invocations().isEmpty()
            ? of(plan).inWords()
            : plan.applyable()
                ? "only its state changes"
                : plan.deferred().isEmpty() ? "no changes" : "deferred";
  }
}
