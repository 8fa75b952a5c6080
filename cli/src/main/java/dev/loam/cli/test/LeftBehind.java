package dev.loam.cli.test;

import static java.util.Objects.requireNonNullElse;

import dev.loam.cli.context.Context;
import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Phrase;
import dev.loam.model.run.Shell;
import dev.loam.model.run.UnfinishedCreates;
import dev.loam.run.project.Project;
import dev.loam.storage.disk.RealDisk;
import dev.loam.storage.journal.Holdings;
import dev.loam.storage.local.LocalStore;
import dev.loam.storage.session.StateSession;
import dev.loam.storage.session.StateUse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The states of tests, which stay in the data folder for as long as they track anything. */
record LeftBehind(Context context, Project project) {
  private static final String EXTENSION = ".tfstate";

  private Path folder() {
    return context.dataDirectory().resolve("test");
  }

  /** Each state has a new name, so that none overwrites what an earlier test left. */
  Path newPath(String label) {
    return folder().resolve(label + "." + UUID.randomUUID().toString().substring(0, 8) + EXTENSION);
  }

  /** Its lock tells a running test's state from one that was left behind. */
  StateSession open(Path path, boolean writes, Consumer<Diagnostic> notices) {
    return StateSession.open(
        new LocalStore(
            new RealDisk(), name(path), path, path, null, project.state().protectionIfAvailable()),
        new RealDisk(),
        new StateUse("test", true, Duration.ZERO, writes, StateUse.DEFAULT_INTERVAL),
        context.cancellation(),
        notices,
        context.log());
  }

  private String name(Path path) {
    return context.workingDirectory().relativize(path).toString();
  }

  /** A warning for each state of an earlier test that may stand for real objects. */
  List<Diagnostic> warnings() {
    return Stream.of(requireNonNullElse(folder().toFile().list(), new String[0]))
        .map(name -> name.replaceFirst("\\.journal$", ""))
        .filter(name -> name.endsWith(EXTENSION))
        .distinct()
        .sorted()
        .flatMap(name -> examine(folder().resolve(name)).stream())
        .toList();
  }

  private Optional<Diagnostic> examine(Path path) {
    String found;
    try (StateSession session = open(path, false, _ -> {})) {
      found = describe(session);
      if (found.isEmpty()) {
        var _ = path.toFile().delete();
        return Optional.empty();
      }
    } catch (DiagnosticException e) {
      Diagnostic cause = e.diagnostics().getFirst();
      if (cause.summary().equals(Phrase.STATE_LOCKED.toString())) {
        return Optional.empty();
      }
      found = "Its state cannot be read. " + cause.detail();
    }
    return Optional.of(
        Diagnostic.warning(
            "An earlier test left objects behind",
            "%s\n\nIts state is %s. \"loam destroy\" and \"loam state dismiss\" work on it with -state=%s. To forget it, delete that file and any journal beside it."
                .formatted(found, name(path), Shell.quote(name(path)))));
  }

  private static String describe(StateSession session) {
    StringBuilder held = new StringBuilder();
    session
        .state()
        .objects()
        .forEach((address, object) -> {
          if (address.name().isManaged()) {
            held.append("\n  ").append(address);
            if (Holdings.shownId(object) instanceof String id) {
              held.append(", with id ").append(Literals.quote(id));
            }
          }
        });
    return ((held.isEmpty() ? "" : "These were never destroyed:\n" + held + "\n\n")
            + UnfinishedCreates.account(session.unsettledCreates()))
        .strip();
  }
}
