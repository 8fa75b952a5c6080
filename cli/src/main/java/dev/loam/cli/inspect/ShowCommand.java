package dev.loam.cli.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.cli.run.Examined;
import dev.loam.config.load.ConfigLoader;
import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.explain.Review;
import dev.loam.model.run.UnfinishedCreates;
import dev.loam.model.state.Snapshot;
import dev.loam.model.state.State;
import dev.loam.run.project.Project;
import dev.loam.run.project.StateAccess;
import dev.loam.storage.format.SavedPlan;
import dev.loam.views.cause.CauseText;
import dev.loam.views.diagnostic.DiagnosticText;
import dev.loam.views.html.PlanPage;
import dev.loam.views.json.ConfigurationJson;
import dev.loam.views.json.PlanJson;
import dev.loam.views.json.StateJson;
import dev.loam.views.markdown.PlanComment;
import dev.loam.views.review.RootReview;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.text.PlanText;
import dev.loam.views.text.StateText;
import java.util.List;
import java.util.stream.Stream;

/** {@code loam show} */
public final class ShowCommand implements Command {
  private static final Flag HTML =
      Flag.toggle(
          "html",
          "Print a web page about the saved plan, or else about one that is made now. Only then do"
              + " the flags below apply.");

  private static final Flag MARKDOWN =
      Flag.toggle(
          "markdown", "As -html, but print a comment for a pull request on GitHub or GitLab.");
  private static final Flag STATE =
      Flag.toggle("state", "Show the current state, which is the default.");
  private static final Flag PLAN = Flag.valued("plan", "FILE", "Show this saved plan.");
  private static final Flag CONFIG =
      Flag.toggle("config", "Describe the configuration. Needs -json.");
  private static final Flag MODULE =
      Flag.valued(
          "module", "FOLDER", "Describe one module, which need not be initialised. Needs -json.");

  @Override
  public Usage usage() {
    return Usage.of(
            "Print a saved plan, a state file, or else the current state.",
            STATE,
            PLAN,
            CONFIG,
            MODULE,
            DisplayFlags.SHOW_SENSITIVE,
            Flags.JSON,
            Flags.NO_COLOR,
            HTML,
            MARKDOWN)
        .with(Examined.FLAGS)
        .accepting(DisplayFlags.PROGRESS)
        .taking("[FILE]", 0, 1);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    refuseConflicts(arguments);
    if (arguments.isOn(CONFIG) || arguments.has(MODULE)) {
      printConfiguration(context, arguments);
      return 0;
    }
    String file =
        arguments.operands().isEmpty() ? arguments.text(PLAN) : arguments.operands().getFirst();
    boolean reviewing = arguments.isOn(HTML) || arguments.isOn(MARKDOWN);
    Project project = context.project(reviewing ? arguments.unasked() : arguments);
    Terminal terminal = context.terminal();
    boolean json = arguments.isOn(Flags.JSON);
    if (reviewing) {
      Examined examined = Examined.of(context, arguments, project, file);
      Review review = examined.explainer().review();
      terminal.raw(
          arguments.isOn(HTML)
              ? PlanPage.render(List.of(review), null, project.providers(), context.secrets())
              : PlanComment.render(
                  List.of(RootReview.alone(review, project.providers())),
                  List.of(),
                  List.of(),
                  context.secrets()));
      return examined.status();
    }
    Record shown = file == null ? project.state().read().snapshot() : project.state().readAny(file);
    if (arguments.text(PLAN) != null && !(shown instanceof SavedPlan)) {
      throw new DiagnosticException(
          file + " is not a plan", "It is a state. To show it, leave out -plan=.");
    }
    if (shown instanceof StateAccess.JournalText(String lines)) {
      terminal.raw(lines.getBytes(UTF_8));
    } else if (shown instanceof SavedPlan saved) {
      if (json) {
        PlanJson.print(terminal, saved.plan(), project.configuration(saved), project.providers());
      } else {
        PlanText.print(terminal, saved.plan(), project.providers());
        CauseText.printReplacements(
            terminal,
            new Examined(context, project, project.configuration(saved), saved.plan())
                .replacements());
        new DiagnosticText(terminal).print(UnfinishedCreates.warning(saved.plan()));
      }
    } else if (json) {
      StateJson.print(
          terminal,
          shown instanceof Snapshot snapshot ? snapshot.state() : State.EMPTY,
          project.providers());
    } else if (shown instanceof Snapshot snapshot) {
      StateText.print(terminal, snapshot.state(), project.providers());
    } else {
      terminal.println("No state.");
    }
    return 0;
  }

  private static void refuseConflicts(Arguments arguments) {
    long subjects =
        Stream.of(
                arguments.isOn(STATE),
                arguments.text(PLAN) != null,
                arguments.isOn(CONFIG),
                arguments.has(MODULE),
                !arguments.operands().isEmpty())
            .filter(chosen -> chosen)
            .count();
    if (subjects > 1) {
      throw new DiagnosticException(
          "Conflicting flags", "Choose one of -state, -plan, -config, -module and a file's name.");
    }
    if (arguments.isOn(HTML)
        && (arguments.isOn(Flags.JSON)
            || arguments.isOn(STATE)
            || arguments.isOn(DisplayFlags.SHOW_SENSITIVE))) {
      throw new DiagnosticException(
          "Conflicting flags", "-html does not go with -json, -state or -show-sensitive.");
    }
    if (arguments.isOn(MARKDOWN)
        && (arguments.has(MODULE)
            || Stream.of(HTML, Flags.JSON, STATE, CONFIG, DisplayFlags.SHOW_SENSITIVE)
                .anyMatch(arguments::isOn))) {
      throw new DiagnosticException(
          "Conflicting flags",
          "-markdown does not go with -html, -json, -state, -config, -module or -show-sensitive.");
    }
  }

  private static void printConfiguration(Context context, Arguments arguments) {
    if (!arguments.isOn(Flags.JSON)) {
      throw new DiagnosticException(
          "-json is required", "-config and -module have no other form of output.");
    }
    Project project = context.project(arguments, requireNonNullElse(arguments.text(MODULE), "."));
    if (arguments.isOn(CONFIG)) {
      ConfigurationJson.print(
          context.terminal(),
          NoConfiguration.refuse(context, project.configuration()),
          project.providers());
    } else {
      Configuration alone =
          ConfigLoader.loadForInstall(
              project.loading().with((_, _, _, _) -> null), project.diagnostics());
      project.diagnostics().throwIfErrors();
      ConfigurationJson.print(context.terminal(), alone, null);
    }
  }
}
