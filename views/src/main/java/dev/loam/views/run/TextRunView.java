package dev.loam.views.run;

import static dev.loam.views.terminal.Ansi.BOLD;
import static dev.loam.views.terminal.Ansi.GREEN;
import static dev.loam.views.terminal.Ansi.RESET;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.Event;
import dev.loam.model.event.QueryEvent;
import dev.loam.model.explain.Explanation;
import dev.loam.model.plan.Importing;
import dev.loam.model.plan.Invocation;
import dev.loam.model.plan.Plan;
import dev.loam.model.run.Shell;
import dev.loam.model.schema.Schemas;
import dev.loam.model.state.OutputValue;
import dev.loam.values.MappingValue;
import dev.loam.values.NameMap;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.views.cause.CauseText;
import dev.loam.views.diagnostic.DiagnosticText;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.terminal.Text;
import dev.loam.views.text.PlanText;
import dev.loam.views.text.Totals;
import dev.loam.views.value.Outputs;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run as people read it. */
final class TextRunView implements RunView {
  private static final int LONGEST_ID = 80;

  private final Terminal terminal;
  private final DiagnosticText diagnostics;
  private final Heartbeat heartbeat = new Heartbeat(Heartbeat.INTERVAL, this::stillRunning);
  private final ProgressLine progressLine;
  private final QueryText results;

  TextRunView(Terminal terminal, BooleanSupplier interactive) {
    progressLine = new ProgressLine(terminal, interactive);
    this.terminal = terminal;
    results = new QueryText(terminal);
    diagnostics = new DiagnosticText(terminal);
  }

  @Override
  public void query(QueryEvent event) {
    results.on(event);
  }

  @Override
  public void on(Event event) {
    if (terminal.preferences().concise()) {
      return;
    }
    heartbeat.on(event);
    progressLine.on(event);
    InstanceAddress instance = event.address().instance();
    switch (event) {
      case Event.Started started -> started(started);
      case Event.Finished finished when Wording.isTimed(finished.operation()) ->
          progress(
              instance
                  + ": "
                  + Wording.noun(finished.operation())
                  + " complete after "
                  + Wording.duration(finished.elapsed())
                  + Wording.suffix(
                      finished.operation() == Event.Operation.DELETE
                          ? null
                          : label(finished.operation(), finished.value())),
              "");
      case Event.Adopted(_, Importing importing) -> {
        String suffix =
            importSuffix(importing.id() == null ? importing.identity() : Value.of(importing.id()));
        progress(instance + ": Importing..." + suffix, "");
        progress(instance + ": Import complete" + suffix, "");
      }
      case Event.ProvisionerStarted started ->
          progress(instance + ": Provisioning with '" + started.provisioner() + "'...", RESET);
      case Event.ProvisionerOutput output -> {
        Text text = terminal.text();
        output
            .line()
            .lines()
            .map(String::stripTrailing)
            .filter(line -> !line.isEmpty())
            .forEach(line ->
                text.styled(RESET + BOLD)
                    .add(instance + " (" + output.provisioner() + "):")
                    .styled(RESET + " " + RESET)
                    .line(line));
        terminal.print(text);
      }
      case Event.ActionStarted(Invocation action) -> progress("Action started: " + action, "");
      case Event.ActionProgress(Invocation action, String message) -> {
        terminal.print(
            terminal
                .text()
                .styled(RESET + BOLD)
                .add("Action " + action + ":")
                .styled(RESET + " ")
                .line(message));
        terminal.flush();
      }
      case Event.ActionEnded(Invocation action, String error) ->
          progress(
              error == null
                  ? "Action complete: " + action
                  : "Action failed: " + action + " - " + error,
              "");
      case Event.PutOff _, Event.Finished _, Event.Failed _, Event.ProvisionerEnded _ -> {}
    }
  }

  private void started(Event.Started event) {
    Event.Operation operation = event.operation();
    if (operation == Event.Operation.FORGET) {
      return;
    }
    String suffix =
        operation == Event.Operation.IMPORT
            ? importSuffix(event.value())
            : Wording.suffix(label(operation, event.value()));
    progress(
        event.address() + ": " + Wording.doing(operation) + "..." + suffix,
        Wording.isTimed(operation) && !Wording.isEphemeral(operation) ? RESET : "");
  }

  private void stillRunning(Event.Started event, Duration elapsed) {
    Wording.Label label = label(event.operation(), event.value());
    String id = label == null ? "" : label.key() + "=" + shortened(label.value()) + ", ";
    progress(
        event.address()
            + ": Still "
            + Wording.doing(event.operation()).toLowerCase(Locale.ROOT)
            + "... ["
            + id
            + String.format(Locale.ROOT, "%02dm%02ds", elapsed.toMinutes(), elapsed.toSecondsPart())
            + " elapsed]",
        RESET);
  }

  private static Wording.@Nullable Label label(Event.Operation operation, Value object) {
    return Wording.isEphemeral(operation) ? null : Wording.label(object);
  }

  private static String shortened(String id) {
    int[] characters = id.codePoints().toArray();
    int half = LONGEST_ID / 2;
    return characters.length <= LONGEST_ID
        ? id
        : new String(characters, 0, half - 1)
            + "..."
            + new String(characters, characters.length - half + 2, half - 2);
  }

  private static String importSuffix(Value idOrIdentity) {
    if (idOrIdentity instanceof StringValue(String id)) {
      return " [id=" + id + "]";
    }
    return idOrIdentity instanceof MappingValue
        ? " [identity=" + Wording.identity(idOrIdentity) + "]"
        : "";
  }

  private void progress(String line, String extraStyle) {
    terminal.print(
        terminal.text().styled(RESET + BOLD).add(line).styled(RESET + extraStyle + "\n"));
  }

  @Override
  public void diagnostics(List<Diagnostic> found) {
    progressLine.pause();
    results.finish();
    diagnostics.print(found);
  }

  @Override
  public void plan(Plan plan, Schemas schemas) {
    progressLine.expect(plan);
    PlanText.print(terminal, plan, schemas);
  }

  @Override
  public void replacements(Supplier<List<Explanation>> replacements) {
    CauseText.printReplacements(terminal, replacements.get());
  }

  @Override
  public void savedPlan(Plan plan) {
    progressLine.expect(plan);
  }

  @Override
  public void nextStep(@Nullable String planFile, @Nullable String generatedConfigFile) {
    PlanText.rule(terminal);
    if (generatedConfigFile != null) {
      terminal.paragraphs(
          "\nloam wrote configuration for the imported objects to "
              + generatedConfigFile
              + ". Review it before you apply.");
    }
    if (planFile == null) {
      terminal.paragraphs(
          "\n"
              + "This plan was not saved, so \"loam apply\" will plan again and may find other"
              + " changes. To apply exactly what you see, save it with -out=FILE.");
    } else {
      terminal.println(
          "\nSaved the plan to: "
              + planFile
              + "\n\nApply exactly these actions with:\n    loam apply "
              + Shell.quote(planFile));
    }
  }

  @Override
  public void applied(ApplyAccount account, boolean destroy) {
    terminal.success("\n" + Totals.of(account).completed(destroy));
  }

  @Override
  public void unfinished(ApplyAccount account, boolean destroy) {
    terminal.error(
        terminal.text().paragraphs("\n" + AccountText.of(account, destroy), terminal.width() - 1));
  }

  @Override
  public void outputs(NameMap<OutputValue> outputs) {
    if (!outputs.isEmpty()) {
      terminal.print(terminal.text().styled(RESET + BOLD + GREEN + "\nOutputs:\n\n" + RESET));
      Outputs.printAll(terminal, outputs);
    }
  }

  @Override
  public void notice(String message) {
    terminal.paragraphs(message);
    terminal.flush();
  }

  @Override
  public void close() {
    heartbeat.close();
    progressLine.close();
    terminal.flush();
  }
}
