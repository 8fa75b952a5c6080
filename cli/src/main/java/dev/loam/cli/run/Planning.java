package dev.loam.cli.run;

import dev.loam.cli.context.Context;
import dev.loam.cli.context.Prompts;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.project.Project;
import dev.loam.config.tree.Configuration;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.Engine;
import dev.loam.engine.plan.Deferring;
import dev.loam.engine.plan.PlanRequest;
import dev.loam.engine.plan.Planned;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Phrase;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.event.Listener;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.plan.Targeting;
import dev.loam.storage.session.StateSession;
import dev.loam.values.NameMap;
import dev.loam.views.diagnostic.UnfinishedCreates;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A plan that was just made, with the state that stays locked for applying it.
 *
 * @param generated the text for the file of generated configuration
 */
record Planning(
    Plan plan, @Nullable String generated, StateSession session, NameMap<InputValue> inputs) {
  /** Those of the commands that show the plan. */
  static final List<Flag> FLAGS =
      Stream.of(Flags.RUN, List.of(DisplayFlags.SHOW_SENSITIVE), DisplayFlags.PROGRESS)
          .flatMap(List::stream)
          .toList();

  static Planning make(
      Context context,
      Arguments arguments,
      Project project,
      Listener view,
      PlanMode mode,
      boolean applying) {
    Targeting targets = Targets.read(context, arguments);
    List<InstanceAddress> replace =
        arguments.all(Flags.REPLACE).stream().map(Addresses::instance).toList();
    if (!replace.isEmpty()
        && (mode != PlanMode.NORMAL
            || !replace.stream().allMatch(address -> address.name().isManaged()))) {
      throw new DiagnosticException(
          "Invalid use of -replace",
          "It takes a managed resource's instance, and does not go with -destroy or"
              + " -refresh-only.");
    }
    if (mode == PlanMode.REFRESH_ONLY && arguments.isOff(Flags.REFRESH)) {
      throw new DiagnosticException(
          "Conflicting flags", "-refresh-only with -refresh=false would leave nothing to do.");
    }
    if (mode != PlanMode.NORMAL && arguments.isOn(Convergence.CONVERGE)) {
      throw new DiagnosticException(
          "Conflicting flags", "-converge does not go with -destroy or -refresh-only.");
    }
    if (mode != PlanMode.NORMAL && arguments.text(PlanCommand.GENERATE) != null) {
      throw new DiagnosticException(
          "Conflicting flags", "-generate-config-out does not go with -destroy or -refresh-only.");
    }
    project.plugins().warm();
    Configuration configuration = project.configuration();
    if (configuration.files().isEmpty() && mode == PlanMode.NORMAL) {
      throw new DiagnosticException(
          Phrase.NO_CONFIGURATION.toString(),
          "There is no .tf file in "
              + context.workingDirectory()
              + ". If you mean to destroy everything, run \"loam destroy\".");
    }
    Engine engine = project.engine(configuration, view, project.diagnostics());
    StateSession session =
        project.state().lock(applying ? "OperationTypeApply" : "OperationTypePlan", applying);
    NameMap<InputValue> inputs =
        project.variables().inputs(configuration.root(), Prompts.allowed(context, arguments));
    try {
      Planned planned =
          engine.plan(
              new PlanRequest(
                  mode,
                  session.state(),
                  inputs,
                  !arguments.isOff(Flags.REFRESH),
                  targets,
                  replace,
                  arguments.text(PlanCommand.GENERATE),
                  arguments.isOn(Convergence.CONVERGE) ? Deferring.AS_NEEDED : Deferring.NEVER,
                  true));
      Plan plan = planned.plan();
      if (Convergence.isStuck(plan)) {
        throw new DiagnosticException(Convergence.stuck(plan));
      }
      Set<ObjectAddress> adopted =
          plan.changes().stream()
              .filter(change -> change.importing() != null)
              .map(ResourceChange::address)
              .collect(Collectors.toSet());
      project
          .diagnostics()
          .addAll(
              UnfinishedCreates.warning(
                  session.unfinished().stream()
                      .filter(intent -> !adopted.contains(intent.address()))
                      .toList()));
      return new Planning(plan, planned.generated(), session, inputs);
    } catch (DiagnosticException e) {
      project.diagnostics().addAll(e.diagnostics());
      project.diagnostics().addAll(UnfinishedCreates.warning(session.unfinished()));
      throw new DiagnosticException(project.diagnostics().list());
    }
  }

  Approved approved(Project project) {
    return new Approved(project.configuration(), plan, inputs, session);
  }

  static PlanMode mode(Arguments arguments) {
    arguments.refuse(Flags.INVOKE, "actions");
    if (arguments.isOn(Flags.DESTROY) && arguments.isOn(Flags.REFRESH_ONLY)) {
      throw new DiagnosticException(
          "Conflicting flags", "Choose either -destroy or -refresh-only.");
    }
    return arguments.isOn(Flags.DESTROY)
        ? PlanMode.DESTROY
        : arguments.isOn(Flags.REFRESH_ONLY) ? PlanMode.REFRESH_ONLY : PlanMode.NORMAL;
  }
}
