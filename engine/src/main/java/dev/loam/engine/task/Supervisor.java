package dev.loam.engine.task;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.InternalErrors;
import dev.loam.model.run.Log;
import java.util.List;

/** Reports what goes wrong in pieces of work, and decides whether more may start. */
public final class Supervisor {
  private final Diagnostics diagnostics;
  private final Cancellation cancellation;
  private final Log log;
  private volatile boolean halted;

  public Supervisor(Diagnostics diagnostics, Cancellation cancellation, Log log) {
    this.diagnostics = diagnostics;
    this.cancellation = cancellation;
    this.log = log;
  }

  /** Starts nothing new from now on. */
  public void halt() {
    halted = true;
  }

  public boolean isStopping() {
    return halted || cancellation.isRequested();
  }

  /** Runs work unless the run is stopping, reports its failure, and says whether it succeeded. */
  public boolean attempt(Object subject, Runnable work) {
    if (isStopping()) {
      return false;
    }
    try {
      work.run();
      return true;
    } catch (DiagnosticException e) {
      diagnostics.addAll(e.diagnostics());
    } catch (Postponed e) {
      throw e;
    } catch (RuntimeException | Error e) {
      // Other operations are in flight, and their results must still reach the state.
      halt();
      diagnostics.add(InternalErrors.describe(e, "working on " + subject, log));
    }
    return false;
  }

  /** Runs work that the run can do without. A mistake in it is only logged. */
  public boolean tolerate(Object subject, Runnable work) {
    try {
      work.run();
      return true;
    } catch (DiagnosticException e) {
      log.debug(() -> "doing without " + subject + ": " + e.diagnostics().getFirst().summary());
      return false;
    }
  }

  /** Keeps warnings, or throws them all if there is an error among them. */
  public void accept(List<Diagnostic> found) {
    for (Diagnostic diagnostic : found) {
      if (diagnostic.isError()) {
        throw new DiagnosticException(found);
      }
    }
    diagnostics.addAll(found);
  }

  /** Reports without ending the work at hand. */
  public void report(Diagnostic diagnostic) {
    diagnostics.add(diagnostic);
  }

  public void reportInterruption() {
    if (cancellation.isRequested()) {
      diagnostics.error(
          "Interrupted", "loam was asked to stop, and started nothing new after that.", null);
    }
  }
}
