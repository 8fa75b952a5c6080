package dev.loam.cli.estate;

import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.RunFlags;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.event.EstateObserver;
import dev.loam.model.event.Event;
import dev.loam.model.plan.Plan;
import dev.loam.run.estate.ChangedRoots;
import dev.loam.run.estate.Estate;
import dev.loam.run.estate.EstateChecks;
import dev.loam.run.estate.RootChoice;
import dev.loam.run.work.EstateSite;
import dev.loam.views.run.EstateView;
import java.util.List;
import java.util.Set;

/** The flags that the {@code all} commands share. */
public final class EstateFlags {
  public static final Flag ROOT =
      Flag.valued(
          "root",
          "PATTERN",
          "Choose the roots with this name, in which * stands for any text. May be repeated.");
  public static final Flag CHANGED =
      Flag.valued(
          "changed",
          "GIT_REF",
          "Choose the roots whose files have changed since this branch left GIT_REF.");
  public static final Flag MOST_PROVIDERS =
      Flag.valued(
          "max-providers",
          "N",
          "Start a root only while at most this many provider processes would run. The default is"
              + " 8.");
  private static final Flag PARALLELISM =
      Flag.valued(
          "parallelism",
          "N",
          "Work on at most this many objects at once, in all roots together. The default is 10 in"
              + " each.");

  /** For every command that loads the roots. */
  public static final List<Flag> CHOOSING =
      List.of(ROOT, CHANGED, Flags.VAR, Flags.VAR_FILE, Flags.NO_COLOR);

  /** Those that shape a plan, apart from its mode. */
  static final List<Flag> SHAPING =
      List.of(Flags.REFRESH, Flags.TARGET, Flags.TARGET_FILE, Flags.EXCLUDE, Flags.EXCLUDE_FILE);

  static final List<Flag> RUNNING =
      List.of(PARALLELISM, MOST_PROVIDERS, Flags.LOCK, Flags.LOCK_TIMEOUT, Flags.INPUT.unlisted());

  private EstateFlags() {}

  public static EstateSite site(Context context, Arguments arguments, EstateObserver observer) {
    return new EstateSite(
        context,
        RunFlags.project(arguments, false),
        arguments.has(PARALLELISM),
        arguments.number(MOST_PROVIDERS, 1, 8),
        observer);
  }

  /** For a command whose standard output is a document. */
  public static EstateSite quietSite(Context context, Arguments arguments) {
    return site(
        context,
        arguments,
        (root, _) ->
            new EstateObserver.OfRoot() {
              @Override
              public void on(Event event) {}

              @Override
              public void diagnostics(List<Diagnostic> found) {
                found.forEach(context::notice);
              }

              @Override
              public void savedPlan(Plan plan) {}

              @Override
              public void notice(String message) {
                context.terminal().errorLine(root + ": " + message);
              }

              @Override
              public void close() {}
            });
  }

  /** Also makes it the way in which errors are reported. */
  static EstateView view(Context context, Arguments arguments) {
    if (arguments.isOn(Flags.JSON)) {
      context.startView(arguments);
      return EstateView.json(context.terminal());
    }
    return context.closeLater(EstateView.text(context.terminal(), context.canRedraw()));
  }

  public static Estate load(EstateSite site, Arguments arguments) {
    Estate estate = Estate.load(site);
    EstateChecks.requireDeclared(estate, RunFlags.project(arguments, false).variables());
    return estate;
  }

  /** The chosen roots, each after those that it reads. */
  public static List<String> chosen(Estate estate, Arguments arguments) {
    Set<String> names = RootChoice.matching(estate.sorted(), arguments.all(ROOT));
    if (arguments.has(CHANGED)) {
      names.retainAll(ChangedRoots.since(estate, arguments.all(CHANGED).getLast()));
    }
    return estate.sorted().stream().filter(names::contains).toList();
  }
}
