package dev.loam.run.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.storage.encryption.Encryption;
import dev.loam.storage.format.Envelope;
import dev.loam.storage.format.PlanReader;
import dev.loam.storage.format.PlanWriter;
import dev.loam.storage.format.SavedPlan;
import dev.loam.storage.format.StateReader;
import dev.loam.storage.journal.SealedLines;
import dev.loam.storage.local.LocalBackend;
import dev.loam.storage.session.StateSession;
import dev.loam.storage.session.StateUse;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.Protection;
import org.jspecify.annotations.Nullable;

/** The way to a project's states and saved plans: its backend, and how they are encrypted. */
public final class StateAccess {
  /** A journal's lines, decrypted. */
  public record JournalText(String lines) {}

  private final RootContext context;
  private final ProjectOptions options;
  private final Project project;
  private @Nullable Encryption encryption;
  private @Nullable Protection available;

  StateAccess(RootContext context, ProjectOptions options, Project project) {
    this.context = context;
    this.options = options;
    this.project = project;
  }

  public boolean isEncryptionDeclared() {
    return context.variable(Encryption.VARIABLE) != null || !project.root().encryption().isEmpty();
  }

  synchronized Encryption encryption() {
    if (encryption == null) {
      encryption =
          isEncryptionDeclared()
              ? Encryption.of(
                  project.root().encryption(),
                  project::earlyScope,
                  States.surroundings(context, Protection.NONE),
                  project.diagnostics())
              : Encryption.NONE;
    }
    return encryption;
  }

  public Protection protection() {
    return encryption().state();
  }

  /** For tests, which as in OpenTofu also run without the keys. */
  public synchronized Protection protectionIfAvailable() {
    if (available == null) {
      try {
        available =
            isEncryptionDeclared()
                ? Encryption.of(
                        project.root().encryption(),
                        project::earlyScope,
                        States.surroundings(context, Protection.NONE),
                        new Diagnostics())
                    .state()
                : Protection.NONE;
      } catch (DiagnosticException e) {
        context
            .log()
            .debug(() -> "going on without encryption: " + e.diagnostics().getFirst().summary());
        available = Protection.NONE;
      }
    }
    return available;
  }

  /** The backend that {@code init} set up. Throws if the configuration now asks for another. */
  public BackendChoice choice() {
    return BackendChoice.initialised(context, project);
  }

  public Backend backend(BackendChoice choice) {
    return choice.configure(context, protection());
  }

  /** The project's backend, whatever the flags say. */
  public Backend configuredBackend() {
    return backend(choice());
  }

  /** The project's backend, as {@code -state} and its companions change it. */
  public Backend backend() {
    return withStateFiles(configuredBackend());
  }

  /** Only the local backend takes other files, as in the peers. */
  public Backend withStateFiles(Backend backend) {
    return backend instanceof LocalBackend local ? local.with(options.stateFiles()) : backend;
  }

  /** The selected workspace's state, without a lock. */
  public StateSession read() {
    return States.open(context, backend(), Workspaces.selected(context), StateUse.READ);
  }

  /** The selected workspace's state, locked unless the flags say otherwise. */
  public StateSession lock(String operation, boolean writes) {
    return lock(backend(), Workspaces.selected(context), operation, writes);
  }

  public StateSession lock(Backend backend, String workspace, String operation, boolean writes) {
    return States.open(
        context, backend, workspace, States.access(context, options.locking(), operation, writes));
  }

  /** The content of a saved plan's file. */
  public byte[] seal(SavedPlan plan) {
    return encryption().plan().seal(PlanWriter.write(plan), _ -> {});
  }

  public SavedPlan readPlan(String path) {
    return States.readFile(context, path, "a plan", bytes -> plan(bytes, path));
  }

  /** A {@link SavedPlan}, a {@link Snapshot} or a {@link JournalText}. */
  public Record readAny(String path) {
    return States.readFile(
        context,
        path,
        "a plan or a state",
        bytes -> {
          if (SealedLines.isJournal(bytes)) {
            return new JournalText(new String(SealedLines.open(bytes, protection(), path), UTF_8));
          }
          if (Envelope.isOne(bytes) ? !Envelope.holdsState(bytes) : PlanReader.isAnyPlan(bytes)) {
            return plan(bytes, path);
          }
          return StateReader.read(
              !Envelope.isOne(bytes) && isBroken() ? bytes : protection().open(bytes, path));
        });
  }

  /** The keys are those of the working folder, since an encrypted plan cannot give its own. */
  public SavedPlan plan(byte[] bytes, String path) {
    if (!Envelope.isOne(bytes) && isBroken()) {
      SavedPlan saved = PlanReader.read(bytes);
      if (project.configuration(saved).root().encryption().isEmpty()) {
        synchronized (this) {
          encryption = Encryption.NONE;
        }
        return saved;
      }
    }
    return PlanReader.read(encryption().plan().open(bytes, path));
  }

  /** Where nothing is encrypted, a file can be used whatever has become of the configuration. */
  private boolean isBroken() {
    try {
      project.root();
      return false;
    } catch (DiagnosticException e) {
      return context.variable(Encryption.VARIABLE) == null;
    }
  }
}
