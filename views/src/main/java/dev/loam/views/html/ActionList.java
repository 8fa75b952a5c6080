package dev.loam.views.html;

import dev.loam.model.event.ApplyAccount;
import dev.loam.model.explain.Review;
import dev.loam.model.plan.Invocation;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.Schemas;
import dev.loam.views.text.ActionText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The actions of a page, each with what triggers it and what became of it. */
final class ActionList {
  private ActionList() {}

  static void write(
      Html html,
      String id,
      Rows rows,
      List<Review> reviews,
      @Nullable ReportedApply outcome,
      Schemas schemas,
      Secrets secrets) {
    List<ApplyAccount.Invoked> all =
        outcome != null
            ? outcome.account().actions()
            : reviews.getFirst().plan().invocations().stream()
                .map(each -> new ApplyAccount.Invoked(each, ApplyAccount.Fate.NOT_STARTED, null))
                .toList();
    if (all.isEmpty()) {
      return;
    }
    html.add("<section id=\"{}\"><h2>Actions</h2>", id);
    for (ApplyAccount.Invoked each : all) {
      Invocation invocation = each.invocation();
      html.add("<h3><code>{}</code><small>", invocation.action());
      if (invocation.trigger() instanceof Invocation.Trigger trigger) {
        html.add(
            "{} of <a href=\"#c{}\">{}</a>",
            trigger.moment().keyword(),
            rows.number(trigger.resource().current()),
            trigger.resource());
      } else {
        html.add("requested with -invoke");
      }
      html.add(
          "{}</small></h3>",
          outcome == null
              ? ""
              : ": "
                  + word(each.fate())
                  + (each.cause() == null ? "" : ", held back by " + each.cause()));
      ChangeList.diff(html, ActionText.plain(invocation, schemas, secrets));
    }
    html.add("</section>\n");
  }

  private static String word(ApplyAccount.Fate fate) {
    return switch (fate) {
      case DONE -> "done";
      case FAILED -> "failed";
      case UNANSWERED -> "may have run";
      case DUE -> "due, and never started";
      case NOT_STARTED -> "not attempted";
    };
  }
}
