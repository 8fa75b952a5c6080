package dev.loam.views.text;

import static dev.loam.views.terminal.Ansi.BOLD;
import static dev.loam.views.terminal.Ansi.CYAN;
import static dev.loam.views.terminal.Ansi.GREEN;
import static dev.loam.views.terminal.Ansi.GREY;
import static dev.loam.views.terminal.Ansi.RED;
import static dev.loam.views.terminal.Ansi.RESET;

import dev.loam.model.Phrase;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Invocation;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.schema.Schemas;
import dev.loam.values.NameMap;
import dev.loam.values.ValuePath;
import dev.loam.views.diff.Difference;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.terminal.Text;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Prints a plan: the drift that bears on it, its changes, and their totals. */
public final class PlanText {
  private final Terminal terminal;
  private final Plan plan;
  private final Schemas schemas;

  private PlanText(Terminal terminal, Plan plan, Schemas schemas) {
    this.terminal = terminal;
    this.plan = plan;
    this.schemas = schemas;
  }

  public static void print(Terminal terminal, Plan plan, Schemas schemas) {
    new PlanText(terminal, plan, schemas).print();
    DeferredText.print(terminal, plan);
  }

  /** A line across the terminal, after an empty one. */
  public static void rule(Terminal terminal) {
    terminal.print(
        terminal.text().styled(GREY + "\n" + "─".repeat(terminal.width() - 1) + RESET + "\n"));
  }

  private void print() {
    List<ResourceChange> changes = plan.shownChanges();
    NameMap<Difference> outputs = ChangeText.outputs(plan);
    boolean outputsChange = outputs.values().stream().anyMatch(output -> !output.isEmpty());
    boolean acts = !changes.isEmpty() || !plan.invocations().isEmpty();
    boolean anything = outputsChange || acts;
    boolean drifted = (anything || showsAllDrift()) && drift();
    if (!anything) {
      if (plan.errored() || (!drifted && terminal.root() == null)) {
        nothingToDo();
      }
      return;
    }
    if (drifted) {
      rule(terminal);
    }
    if (acts) {
      changes(changes);
    }
    if (outputsChange) {
      Text text = terminal.text().styled("\n" + Phrase.OUTPUT_CHANGES + "\n");
      Difference.writeOutputs(outputs, text, terminal.preferences().showSensitive());
      terminal.print(text);
      if (changes.isEmpty() && !plan.errored() && terminal.root() == null) {
        terminal.paragraphs(
            "\n"
                + Phrase.ONLY_OUTPUTS
                + " to store the new outputs, "
                + Phrase.ONLY_OUTPUTS_END
                + ".");
      }
    }
  }

  private void nothingToDo() {
    if (plan.errored()) {
      styled(
          "\n"
              + RESET
              + BOLD
              + RED
              + "Planning failed."
              + RESET
              + BOLD
              + " The errors say why."
              + RESET
              + "\n\n");
      return;
    }
    styled(
        "\n"
            + RESET
            + BOLD
            + GREEN
            + Phrase.NO_CHANGES
            + RESET
            + BOLD
            + switch (plan.mode()) {
              case NORMAL -> " " + Phrase.MATCHES;
              case DESTROY -> " No objects need to be destroyed.";
              case REFRESH_ONLY, INVOKE -> " Your infrastructure still matches the configuration.";
            }
            + RESET
            + "\n\n"
            + RESET);
    terminal.paragraphs(
        switch (plan.mode()) {
          case NORMAL -> "loam found nothing to create, change or destroy.";
          case INVOKE -> "There is no action to invoke.";
          case DESTROY -> "Nothing was created yet, or it is all gone already.";
          case REFRESH_ONLY ->
              "loam read the real objects, and they are as the state records them.";
        });
  }

  private boolean showsAllDrift() {
    return plan.mode() == PlanMode.REFRESH_ONLY || plan.mode() == PlanMode.INVOKE;
  }

  /** Returns whether there was any to show. */
  private boolean drift() {
    boolean all = showsAllDrift();
    Map<InstanceAddress, List<ValuePath>> relevant = new HashMap<>();
    plan.relevantAttributes()
        .forEach(attribute ->
            relevant
                .computeIfAbsent(attribute.resource(), _ -> new ArrayList<>())
                .add(attribute.path()));
    boolean any = false;
    for (ResourceChange change : plan.drift()) {
      List<ValuePath> paths =
          all ? List.of(ValuePath.ROOT) : relevant.get(change.address().instance());
      if (paths == null) {
        continue;
      }
      Difference difference = ChangeText.drifted(change, schemas, paths);
      if (!all && difference.isEmpty()) {
        continue;
      }
      if (!any) {
        styled(
            "\n" + BOLD + CYAN + "Note:" + RESET + BOLD + " " + Phrase.DRIFT + "\n" + RESET + "\n");
        terminal.paragraphs(
            all
                ? "These objects differ from what the state records:"
                : "These objects differ from what the state records, in ways that may bear on this"
                    + " plan:");
      }
      any = true;
      object(change, difference, true);
    }
    if (any) {
      terminal.paragraphs(
          plan.mode() == PlanMode.INVOKE
              ? "\n\nApplying this plan also records these differences in the state."
              : all
                  ? "\n\n"
                      + "This plan only refreshes. Applying it records these differences in the"
                      + " state and changes no real object."
                  : "\n\n"
                      + Phrase.DRIFT_END
                      + ", or listed these attributes in ignore_changes, the plan below may undo"
                      + " the differences.");
    }
    return any;
  }

  private void changes(List<ResourceChange> changes) {
    Set<Action> actions = EnumSet.noneOf(Action.class);
    changes.forEach(change -> actions.add(change.action()));
    StringBuilder legend = new StringBuilder();
    for (Action action :
        List.of(
            Action.CREATE,
            Action.UPDATE,
            Action.DELETE,
            Action.DELETE_THEN_CREATE,
            Action.CREATE_THEN_DELETE,
            Action.READ)) {
      if (actions.contains(action)) {
        legend
            .append(Headings.symbol(action))
            .append(' ')
            .append(meaning(action))
            .append(RESET + "\n");
      }
    }
    if (!legend.isEmpty()) {
      styled("\nloam marks each action in this plan with a symbol:\n" + legend);
    }
    styled(
        plan.errored()
            ? "\nloam planned this much before it met an error:\n"
            : "\n" + Phrase.ACTIONS + "\n");
    Map<ObjectAddress, List<Invocation>> triggered = new HashMap<>();
    List<Invocation> requested = new ArrayList<>();
    for (Invocation invocation : plan.invocations()) {
      (invocation.trigger() instanceof Invocation.Trigger trigger
              ? triggered.computeIfAbsent(trigger.resource().current(), _ -> new ArrayList<>())
              : requested)
          .add(invocation);
    }
    for (ResourceChange change : changes) {
      object(change, ChangeText.planned(change, schemas), false);
      ActionText.triggered(terminal, triggered.getOrDefault(change.address(), List.of()), schemas);
    }
    // Atlantis adds up the lines that have the total's form.
    if (terminal.root() == null) {
      styled("\n" + BOLD + Phrase.PLAN + RESET + " " + RESET + Totals.of(plan).planned() + "\n");
    } else {
      styled("\nIn this root: " + Totals.of(plan).inWords() + "\n");
    }
    ActionText.requested(terminal, requested, schemas);
  }

  private static String meaning(Action action) {
    return switch (action) {
      case CREATE -> "create";
      case UPDATE -> "update in-place";
      case DELETE -> "destroy";
      case DELETE_THEN_CREATE -> "destroy and then create replacement";
      case CREATE_THEN_DELETE -> "create replacement and then destroy";
      case READ -> "read (data resources)";
      case NO_OP, FORGET -> throw new IllegalArgumentException(action + " is not in the legend");
    };
  }

  private void object(ResourceChange change, Difference difference, boolean drift) {
    terminal.print(
        ChangeText.write(
            change,
            difference,
            drift,
            terminal.preferences().showSensitive(),
            terminal.text().styled("\n")));
  }

  private void styled(String own) {
    terminal.print(terminal.text().styled(own));
  }
}
