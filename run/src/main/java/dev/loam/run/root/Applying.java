package dev.loam.run.root;

import dev.loam.engine.Engine;
import dev.loam.engine.apply.Applied;
import dev.loam.engine.baseline.Baselines;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.RunObserver;
import dev.loam.run.link.Veil;
import dev.loam.run.project.Project;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Applies approved plans, saves the state however that ends, and keeps count over all of them. */
public final class Applying {
  private final Project project;
  private final RunObserver view;
  private final List<Approved> plans = new ArrayList<>();
  private final List<Applied> results = new ArrayList<>();
  private final List<Diagnostic> reported = new ArrayList<>();
  private final Veil veil;
  private final Set<String> hiddenVariables;
  private boolean saved = true;

  public Applying(Project project, RunObserver view) {
    this(project, view, Veil.NONE, Set.of());
  }

  /** For a root that holds the secrets of others, in its objects or in these variables. */
  public Applying(Project project, RunObserver view, Veil veil, Set<String> hiddenVariables) {
    this.veil = veil;
    this.hiddenVariables = hiddenVariables;
    this.project = project;
    this.view = view;
  }

  /** Reports the diagnostics, and says whether it succeeded. */
  public boolean apply(Approved approved) {
    Diagnostics diagnostics = new Diagnostics();
    Engine engine = project.engine(approved.configuration(), view, diagnostics);
    Applied applied =
        engine.apply(
            approved.plan(),
            approved.inputs(),
            approved.session().record(),
            approved.portion(),
            approved.session().state());
    plans.add(approved);
    results.add(applied);
    boolean succeeded = !diagnostics.hasErrors();
    try {
      approved
          .session()
          .save(
              applied.state(),
              () ->
                  Baselines.after(
                      new Baselines.Ending(
                          approved.configuration(),
                          engine.graph(),
                          project.providers(),
                          project.secrets(),
                          project.footing(approved.configuration()),
                          approved.inputs(),
                          approved.plan(),
                          approved.portion(),
                          applied,
                          succeeded,
                          veil.over(applied.state()),
                          hiddenVariables,
                          !veil.equals(Veil.NONE)),
                      approved.session()::baseline));
    } catch (DiagnosticException e) {
      saved = false;
      diagnostics.addAll(e.diagnostics());
    }
    view.diagnostics(diagnostics.list());
    reported.addAll(diagnostics.list());
    return !diagnostics.hasErrors();
  }

  public List<Approved> plans() {
    return plans;
  }

  public List<Applied> results() {
    return results;
  }

  /** The warnings and errors of every apply. */
  public List<Diagnostic> reported() {
    return reported;
  }

  boolean isSaved() {
    return saved;
  }

  /** What all the applies did, and what the last one left undone. */
  public ApplyAccount account() {
    return account(0);
  }

  /** The same, from this apply on. */
  ApplyAccount account(int first) {
    return results.stream()
        .skip(first)
        .map(Applied::account)
        .reduce(ApplyAccount.NOTHING, ApplyAccount::then);
  }

  /** The time that was lost to waits which nothing needed, if it was much. */
  public Duration avoidableWaits() {
    return results.stream().map(Applied::avoidableWaits).reduce(Duration.ZERO, Duration::plus);
  }

  /** What to tell of such time, if it was much. */
  public static @Nullable String pipelineAdvice(Duration avoidable) {
    long seconds = avoidable.toSeconds();
    return avoidable.compareTo(Applied.WORTH_SAVING) <= 0
        ? null
        : "\nWith -pipeline, this apply would have taken about %dm%ds less. That flag starts each instance once the instances that it reads are done."
            .formatted(seconds / 60, seconds % 60);
  }
}
