package dev.loam.cli.flags;

import dev.loam.config.variables.VariableArgument;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Targeting;
import dev.loam.run.project.ProjectOptions;
import dev.loam.run.root.PlanOptions;
import dev.loam.run.root.RetryOptions;
import dev.loam.storage.local.LocalBackend;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Turns flags into the options of a run. */
public final class RunFlags {
  public static final Flag CONVERGE =
      Flag.toggle(
          "converge",
          "Leave for a later round what cannot be planned until other changes are applied.");
  public static final Flag DETAILED =
      Flag.toggle(
          "detailed-exitcode",
          "Exit with 2 if there are changes, 0 if there are none, and 1 on an error.");
  public static final Flag GENERATE =
      Flag.valued(
          "generate-config-out",
          "FILE",
          "Write resource blocks for the imports that have none to this new file.");
  public static final Flag PIPELINE =
      Flag.toggle(
          "pipeline",
          "Start each instance once the instances that it reads are done, without waiting for their"
              + " whole blocks.");
  public static final Flag RETRY =
      Flag.valued(
          "retry",
          "N",
          "After a failure, wait, plan again and go on with the approved changes, up to N times.");
  public static final Flag RETRY_WAIT =
      Flag.valued(
          "retry-wait",
          "DURATION",
          "Wait this long before the first retry, then twice as long each time. The default is"
              + " 2s.");

  /** Those of the commands that show the plan. */
  public static final List<Flag> SHOWING =
      Stream.of(Flags.RUN, List.of(DisplayFlags.SHOW_SENSITIVE), DisplayFlags.PROGRESS)
          .flatMap(List::stream)
          .toList();

  private RunFlags() {}

  public static ProjectOptions project(Arguments arguments, boolean mayAsk) {
    List<VariableArgument> variables = new ArrayList<>();
    for (Arguments.Given each : arguments.given()) {
      if (each.flag().equals(Flags.VAR)) {
        variables.add(new VariableArgument.Assignment(each.value()));
      }
      if (each.flag().equals(Flags.VAR_FILE)) {
        variables.add(new VariableArgument.File(each.value()));
      }
    }
    return new ProjectOptions(
        List.copyOf(variables),
        mayAsk,
        arguments.number(Flags.PARALLELISM, 1, 10),
        arguments.isOn(PIPELINE),
        locking(arguments),
        new LocalBackend.Overrides(
            arguments.text(Flags.STATE),
            arguments.text(Flags.STATE_OUT),
            arguments.text(Flags.BACKUP)));
  }

  public static ProjectOptions.Locking locking(Arguments arguments) {
    return new ProjectOptions.Locking(
        !arguments.isOff(Flags.LOCK), arguments.duration(Flags.LOCK_TIMEOUT));
  }

  public static PlanMode mode(Arguments arguments) {
    if (arguments.has(Flags.INVOKE)) {
      if (arguments.isOn(Flags.DESTROY)) {
        throw new DiagnosticException("Conflicting flags", "Choose either -destroy or -invoke.");
      }
      return PlanMode.INVOKE;
    }
    if (arguments.isOn(Flags.DESTROY) && arguments.isOn(Flags.REFRESH_ONLY)) {
      throw new DiagnosticException(
          "Conflicting flags", "Choose either -destroy or -refresh-only.");
    }
    return arguments.isOn(Flags.DESTROY)
        ? PlanMode.DESTROY
        : arguments.isOn(Flags.REFRESH_ONLY) ? PlanMode.REFRESH_ONLY : PlanMode.NORMAL;
  }

  public static PlanOptions plan(Arguments arguments, PlanMode mode, Targeting targets) {
    List<InstanceAddress> replace =
        arguments.all(Flags.REPLACE).stream().map(Addresses::instance).toList();
    if (!replace.isEmpty()
        && (mode != PlanMode.NORMAL
            || !replace.stream().allMatch(address -> address.name().isManaged()))) {
      throw new DiagnosticException(
          "Invalid use of -replace",
          "It takes a managed resource's instance, and does not go with -destroy, -refresh-only or"
              + " -invoke.");
    }
    if (mode == PlanMode.REFRESH_ONLY && arguments.isOff(Flags.REFRESH)) {
      throw new DiagnosticException(
          "Conflicting flags", "-refresh-only with -refresh=false would leave nothing to do.");
    }
    if (mode != PlanMode.NORMAL && arguments.isOn(CONVERGE)) {
      throw new DiagnosticException(
          "Conflicting flags", "-converge does not go with -destroy, -refresh-only or -invoke.");
    }
    if (mode != PlanMode.NORMAL && arguments.text(GENERATE) != null) {
      throw new DiagnosticException(
          "Conflicting flags",
          "-generate-config-out does not go with -destroy, -refresh-only or -invoke.");
    }
    return new PlanOptions(
        mode,
        !arguments.isOff(Flags.REFRESH),
        targets,
        replace,
        arguments.text(GENERATE),
        arguments.isOn(CONVERGE));
  }

  public static RetryOptions retry(Arguments arguments) {
    return new RetryOptions(
        arguments.number(RETRY, 0, 0),
        arguments.has(RETRY_WAIT) ? arguments.duration(RETRY_WAIT) : Duration.ofSeconds(2),
        !arguments.isOff(Flags.REFRESH));
  }
}
