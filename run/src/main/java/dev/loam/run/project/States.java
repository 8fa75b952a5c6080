package dev.loam.run.project;

import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.storage.disk.RealDisk;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.session.StateSession;
import dev.loam.storage.session.StateUse;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.BackendType;
import dev.loam.storage.store.Protection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Opens states, and reads files that may be states or plans. */
public final class States {
  private States() {}

  public static BackendType.Context surroundings(RootContext context, Protection protection) {
    return surroundings(context, protection, context.workingDirectory());
  }

  /** The same for a backend of this type. */
  public static BackendType.Context surroundings(
      RootContext context, Protection protection, String type) {
    Path folder = context.workingDirectory();
    return surroundings(
        context,
        protection,
        type.equals("local") ? context.whereabouts().original(folder) : folder);
  }

  private static BackendType.Context surroundings(
      RootContext context, Protection protection, Path folder) {
    return new BackendType.Context(
        folder,
        context.dataDirectory(),
        context.environment(),
        context.log(),
        context.secrets(),
        context.cancellation(),
        context.user(),
        protection);
  }

  /** {@code operation} is the peers' word for the command, such as {@code OperationTypeApply}. */
  public static StateUse access(
      RootContext context, ProjectOptions.Locking locking, String operation, boolean writes) {
    Duration interval =
        context.variable("TF_STATE_PERSIST_INTERVAL") instanceof String seconds
                && seconds.matches("[1-9]\\d{0,8}")
            ? Duration.ofSeconds(Long.parseLong(seconds))
            : StateUse.DEFAULT_INTERVAL;
    String journal = requireNonNullElse(context.variable(StateUse.JOURNAL_VARIABLE), "");
    if (!journal.matches("|local|shared")) {
      throw new DiagnosticException(
          "Invalid " + StateUse.JOURNAL_VARIABLE,
          "It must be \"shared\", which is the default, or \"local\".");
    }
    return new StateUse(
        operation,
        locking.enabled(),
        locking.timeout(),
        writes,
        interval,
        !journal.equals("local"),
        context.workingDirectory());
  }

  /** The session is closed, and so unlocked, when the command ends. */
  public static StateSession open(
      RootContext context, Backend backend, String workspace, StateUse access) {
    if (access.lock() || access.writes()) {
      context.stopGracefully();
    }
    StateSession session = context.closeLater(openBriefly(context, backend, workspace, access));
    context.guardExit(session::betweenWrites);
    return session;
  }

  /** The caller closes the session. */
  public static StateSession openBriefly(
      RootContext context, Backend backend, String workspace, StateUse access) {
    return StateSession.open(
        context.whereabouts().guard(backend.open(workspace), access),
        new RealDisk(),
        access,
        context.cancellation(),
        context::notice,
        context.log());
  }

  /** Reads a file that the user named. {@code what} says what it should be. */
  public static <T> T readFile(
      RootContext context,
      String path,
      String what,
      java.util.function.Function<byte[], T> reader) {
    try {
      return reader.apply(Files.readAllBytes(context.resolve(path)));
    } catch (IOException | FormatException e) {
      throw new DiagnosticException(
          "Cannot read " + path,
          "It cannot be used as "
              + what
              + ": "
              + (e instanceof IOException failure ? FileErrors.reason(failure) : e.getMessage())
              + ".");
    }
  }
}
