package dev.loam.cli.run;

import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.RunFlags;
import dev.loam.config.load.ConfigFiles;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.Target;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Targeting;
import dev.loam.run.root.PlanOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the flags that limit a run to some objects. */
public final class Targets {
  /** A line that is neither blank nor a comment. */
  private static final Pattern ENTRY = Pattern.compile("^\\h*+([^#\\s].*)", Pattern.MULTILINE);

  private Targets() {}

  /** The targets, with the other flags that shape a plan. */
  public static PlanOptions options(Context context, Arguments arguments, PlanMode mode) {
    return RunFlags.plan(arguments, mode, read(context, arguments));
  }

  private static Targeting read(Context context, Arguments arguments) {
    List<Target> targets = addresses(context, arguments, Flags.TARGET, Flags.TARGET_FILE);
    List<Target> excluded = addresses(context, arguments, Flags.EXCLUDE, Flags.EXCLUDE_FILE);
    if ((arguments.has(Flags.TARGET) || arguments.has(Flags.TARGET_FILE))
        && (arguments.has(Flags.EXCLUDE) || arguments.has(Flags.EXCLUDE_FILE))) {
      throw new DiagnosticException(
          "Conflicting flags",
          "Name either what to include, with -target, or what to leave out, with -exclude.");
    }
    if (Stream.concat(targets.stream(), excluded.stream()).anyMatch(Target::isAction)) {
      throw new DiagnosticException(
          "An action is not a target",
          "It runs with the change that triggers it. To run one alone, use -invoke.");
    }
    if (arguments.has(Flags.INVOKE)) {
      return invoked(arguments.all(Flags.INVOKE), targets.isEmpty() && excluded.isEmpty());
    }
    if (targets.isEmpty() && !arguments.all(Flags.TARGET_FILE).isEmpty()) {
      context.notice(
          Diagnostic.warning("The target file names nothing", "So nothing limits this run."));
    }
    return excluded.isEmpty() ? new Targeting(targets, false) : new Targeting(excluded, true);
  }

  private static Targeting invoked(List<String> given, boolean alone) {
    if (given.size() > 1 || !alone) {
      throw new DiagnosticException(
          "Conflicting flags", "-invoke is given once, and without -target or -exclude.");
    }
    Target action = Addresses.target(given.getFirst());
    if (!action.isAction()) {
      throw new DiagnosticException(
          "Invalid use of -invoke",
          "It takes the address of an action, such as action.TYPE.NAME or"
              + " module.NAME.action.TYPE.NAME[0].");
    }
    return new Targeting(List.of(action), false);
  }

  private static List<Target> addresses(
      Context context, Arguments arguments, Flag single, Flag file) {
    List<Target> addresses =
        new ArrayList<>(arguments.all(single).stream().map(Addresses::target).toList());
    Diagnostics problems = new Diagnostics();
    for (String name : arguments.all(file)) {
      if (ConfigFiles.onDisk(context.workingDirectory()).read(name, problems)
          instanceof SourceFile source) {
        for (MatchResult line : ENTRY.matcher(source.text()).results().toList()) {
          try {
            addresses.add(Addresses.target(line.group(1).strip()));
          } catch (DiagnosticException e) {
            problems.add(
                e.diagnostics()
                    .getFirst()
                    .withRange(new Range(source, line.start(1), line.end(1))));
          }
        }
      }
    }
    problems.throwIfErrors();
    return addresses;
  }
}
