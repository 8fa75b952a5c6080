package dev.loam.run.work;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.variables.VariableArgument;
import dev.loam.engine.eval.Upstreams;
import dev.loam.engine.task.Slots;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.FileErrors;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.event.EstateObserver;
import dev.loam.model.event.Event;
import dev.loam.model.event.RunObserver;
import dev.loam.model.plan.Plan;
import dev.loam.model.process.UserStreams;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.InternalErrors;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.model.state.Snapshot;
import dev.loam.plugins.SharedSchemas;
import dev.loam.run.link.Veil;
import dev.loam.run.manifest.EstateManifest;
import dev.loam.run.manifest.RootDescription;
import dev.loam.run.project.BackendChoice;
import dev.loam.run.project.Placing;
import dev.loam.run.project.Project;
import dev.loam.run.project.RootContext;
import dev.loam.run.project.States;
import dev.loam.run.project.Whereabouts;
import dev.loam.run.project.Workspaces;
import dev.loam.storage.StateAddresses;
import dev.loam.storage.store.Protection;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One root in this process, with its own folders and environment. Closing it releases its lock. */
public final class RootSite implements RootContext, AutoCloseable {
  private final EstateSite estate;
  private final RootDescription root;
  private final Path folder;
  private final Map<String, String> environment;
  private final Placing placing;
  private final Project project;
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();
  private final Diagnostics notices = new Diagnostics();
  private volatile @Nullable RunObserver observer;
  private volatile @Nullable RootLinks links;

  RootSite(EstateSite estate, RootDescription root) {
    this.estate = estate;
    this.root = root;
    folder = real(estate.directory().resolve(root.folder()));
    Map<String, String> variables = new HashMap<>(estate.outer().environment());
    variables.put("PWD", folder.toString());
    variables.putAll(root.environment());
    environment = Collections.unmodifiableMap(variables);
    Path data = resolve(requireNonNullElse(variable("TF_DATA_DIR"), ".terraform"));
    Range manifest =
        new Range(
            new SourceFile(EstateManifest.NAME, "\n".repeat(root.line())),
            Math.max(0, root.line() - 1),
            Math.max(0, root.line() - 1));
    placing =
        new Placing(
            root.ownData() ? data.resolve(root.ownDataFolder()) : data,
            root.workspace(),
            root.backend(),
            Stream.<VariableArgument>concat(
                    root.varFiles().stream().map(VariableArgument.File::new),
                    root.variables().entrySet().stream()
                        .map(each ->
                            new VariableArgument.Constant(
                                each.getKey(), new Expression.Literal(each.getValue(), manifest))))
                .toList());
    project =
        new Project(
            this,
            estate
                .options()
                .withVariables(estate.options().variables().stream().map(this::fromHere).toList()));
  }

  private static Path real(Path folder) {
    try {
      return folder.toRealPath();
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot enter a root's folder", folder.normalize() + ": " + FileErrors.reason(e) + ".");
    }
  }

  /** A file on the command line is named from the estate's folder. */
  private VariableArgument fromHere(VariableArgument argument) {
    return argument instanceof VariableArgument.File(String path)
        ? new VariableArgument.File(folder.relativize(estate.outer().resolve(path)).toString())
        : argument;
  }

  public RootDescription root() {
    return root;
  }

  public Project project() {
    return project;
  }

  EstateSite estate() {
    return estate;
  }

  /** Null if the settings do not tell. */
  @Nullable String address(String backend, Map<String, Value> settings, String workspace) {
    return StateAddresses.of(
        backend,
        settings,
        workspace,
        States.surroundings(this, Protection.NONE, backend),
        whereabouts().original(estate.directory()));
  }

  @Nullable String address(BackendChoice choice) {
    return address(
        choice.type(),
        choice.settings().isNull() ? Map.of() : choice.settings().entries(),
        Workspaces.selected(this));
  }

  void link(RootLinks others) {
    links = others;
  }

  /** Does some work with an observer, which sees files by their full names, and no hidden value. */
  <T> T observed(
      EstateObserver.Activity activity,
      Veil veil,
      java.util.function.Function<RunObserver, T> work) {
    try (EstateObserver.OfRoot outer = estate.observer().begin(root.name(), activity)) {
      RunObserver inner =
          new RunObserver() {
            @Override
            public void on(Event event) {
              outer.on(veil.over(event));
            }

            @Override
            public void diagnostics(List<Diagnostic> found) {
              outer.diagnostics(root.locate(found));
            }

            @Override
            public void savedPlan(Plan plan) {}

            @Override
            public void notice(String message) {
              outer.notice(message);
            }
          };
      observer = inner;
      return work.apply(inner);
    } finally {
      observer = null;
    }
  }

  /** The warnings that came while no work was observed. */
  List<Diagnostic> notices() {
    return notices.list();
  }

  /** What to report of a failure. Any but a user's mistake is a fault in loam. */
  public List<Diagnostic> describe(Throwable failure) {
    return failure instanceof DiagnosticException mistake
        ? mistake.diagnostics()
        : List.of(InternalErrors.describe(failure, "working on the root " + root.name(), log()));
  }

  @Override
  public Path workingDirectory() {
    return folder;
  }

  /** As when Terraform runs the root alone. */
  @Override
  public Path originalDirectory() {
    return folder;
  }

  @Override
  public Map<String, String> environment() {
    return environment;
  }

  @Override
  public Cancellation cancellation() {
    return estate.outer().cancellation();
  }

  @Override
  public Secrets secrets() {
    return estate.outer().secrets();
  }

  @Override
  public Log log() {
    return estate.outer().log();
  }

  @Override
  public Log providerLog() {
    return estate.outer().providerLog();
  }

  @Override
  public UserStreams user() {
    return estate.outer().user();
  }

  @Override
  public Placing placing() {
    return placing;
  }

  @Override
  public Whereabouts whereabouts() {
    return estate.outer().whereabouts();
  }

  @Override
  public Upstreams upstreams() {
    return links instanceof RootLinks others ? others : Upstreams.NONE;
  }

  @Override
  public Slots slots(int parallelism) {
    return estate.slots();
  }

  @Override
  public SharedSchemas schemas() {
    return estate.schemas();
  }

  @Override
  public void noteRead(InstanceAddress reader, @Nullable Snapshot found) {
    if (links instanceof RootLinks others) {
      others.noteStored(reader, found);
    }
  }

  @Override
  public void notice(Diagnostic warning) {
    if (observer instanceof RunObserver present) {
      present.diagnostics(List.of(warning));
    } else {
      notices.add(warning);
    }
  }

  /** Roots run side by side, so none can have the keyboard. */
  @Override
  public Optional<String> ask(String question, String explanation, boolean secret) {
    return Optional.empty();
  }

  /** Whoever runs the estate has seen to it. */
  @Override
  public void stopGracefully() {}

  @Override
  public void guardExit(Consumer<Runnable> guard) {
    estate.guards().add(guard);
    closeLater(() -> estate.guards().remove(guard));
  }

  @Override
  public synchronized <T extends AutoCloseable> T closeLater(T resource) {
    resources.push(resource);
    return resource;
  }

  /** Closes everything, and then throws what failed. */
  @Override
  public synchronized void close() {
    Diagnostics failures = new Diagnostics();
    while (!resources.isEmpty()) {
      try {
        resources.pop().close();
      } catch (Exception e) {
        failures.addAll(describe(e));
      }
    }
    failures.throwIfErrors();
  }
}
