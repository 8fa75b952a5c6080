package dev.loam.cli.context;

import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.RunFlags;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.process.UserStreams;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.InternalErrors;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.run.project.Placing;
import dev.loam.run.project.Project;
import dev.loam.run.project.RootContext;
import dev.loam.run.project.Whereabouts;
import dev.loam.views.diagnostic.DiagnosticText;
import dev.loam.views.diagnostic.Shown;
import dev.loam.views.run.RunView;
import dev.loam.views.terminal.Terminal;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One command's surroundings. What is given to {@link #closeLater} is closed when the command ends,
 * last first.
 */
public final class Context implements RootContext, AutoCloseable {
  private final Host host;
  private final Path workingDirectory;
  private final Cancellation cancellation = new Cancellation();
  private final Secrets secrets = new Secrets();
  private Terminal terminal;
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();
  private final Logs logs;
  private final List<Consumer<Runnable>> exitGuards = new CopyOnWriteArrayList<>();
  private final Diagnostics notices = new Diagnostics();
  private final AtomicInteger stopRequests = new AtomicInteger();
  private @Nullable Log log;
  private @Nullable RunView view;
  private @Nullable Placing placing;
  private Whereabouts whereabouts = Whereabouts.AT_HOME;

  public Context(Host host, Path workingDirectory, boolean colour) {
    this.host = host;
    this.workingDirectory = workingDirectory;
    int width =
        host.variable("COLUMNS") instanceof String columns && columns.matches("[1-9]\\d{1,3}")
            ? Integer.parseInt(columns)
            : Terminal.DEFAULT_WIDTH;
    terminal =
        new Terminal(
            new WatchedOutput(host.out(), cancellation), host.err(), colour, width, secrets);
    logs = new Logs(host, secrets);
  }

  /** For a command that runs in one root of an estate. */
  public Context placed(Placing place) {
    placing = place;
    return this;
  }

  @Override
  public @Nullable Placing placing() {
    return placing;
  }

  /** For a command that runs in a copy of the folder in which it was typed. */
  public Context away(Whereabouts where) {
    whereabouts = where;
    return this;
  }

  @Override
  public Whereabouts whereabouts() {
    return whereabouts;
  }

  public Host host() {
    return host;
  }

  public Terminal terminal() {
    return terminal;
  }

  @Override
  public Cancellation cancellation() {
    return cancellation;
  }

  @Override
  public Secrets secrets() {
    return secrets;
  }

  @Override
  public Path workingDirectory() {
    return workingDirectory;
  }

  @Override
  public Path originalDirectory() {
    return host.directory();
  }

  @Override
  public Map<String, String> environment() {
    return host.environment();
  }

  @Override
  public UserStreams user() {
    return host.user();
  }

  @Override
  public Optional<String> ask(String question, String explanation, boolean secret) {
    return Prompts.tryToAsk(this, question, explanation, secret);
  }

  public Project project(Arguments arguments) {
    return project(arguments, ".");
  }

  /** {@code rootDirectory} holds the root module, and is relative to the working folder. */
  public Project project(Arguments arguments, String rootDirectory) {
    return new Project(
        this, RunFlags.project(arguments, Prompts.allowed(this, arguments)), rootDirectory);
  }

  @Override
  public synchronized Log log() {
    if (log == null) {
      log = logs.open("TF_LOG_CORE");
    }
    return log;
  }

  @Override
  public synchronized Log providerLog() {
    return logs.open("TF_LOG_PROVIDER");
  }

  /** To be called before the command starts. */
  public void follow(Arguments arguments) {
    terminal = terminal.with(Display.of(arguments, dataDirectory()));
  }

  /** Chooses the view of a plan or an apply, through which any error is then reported too. */
  public RunView startView(Arguments arguments) {
    if (arguments.isOn(Flags.JSON)) {
      return startJsonView();
    }
    view = RunView.text(terminal, this::canRedraw);
    return view;
  }

  RunView startJsonView() {
    view = RunView.json(terminal);
    return view;
  }

  /** A log on standard error would land in the middle of a line that is being redrawn. */
  public boolean canRedraw() {
    return terminal.colour()
        && !"dumb".equals(host.variable("TERM"))
        && host.variable("TF_IN_AUTOMATION") == null
        && !log().isEnabled(Log.Level.ERROR)
        && !providerLog().isEnabled(Log.Level.ERROR)
        && host.keyboard().isInteractive();
  }

  public void report(List<Diagnostic> diagnostics) {
    if (diagnostics.isEmpty()) {
      return;
    }
    if (view == null) {
      new DiagnosticText(terminal).print(diagnostics);
    } else {
      view.diagnostics(diagnostics);
    }
  }

  /** Warns without disturbing what a command prints for programs to read. */
  @Override
  public void notice(Diagnostic warning) {
    notices.add(warning);
    if (view == null) {
      Diagnostic shown = Shown.of(warning, secrets);
      terminal.errorLine("Warning: " + shown.summary() + "\n\n" + shown.detail() + "\n");
    } else {
      view.diagnostics(List.of(warning));
    }
  }

  /** Those given so far, for a page that must have all that the terminal had. */
  public List<Diagnostic> notices() {
    return notices.list();
  }

  /** From now on the first signal stops the run gracefully, and the second ends it. */
  @Override
  public void stopGracefully() {
    host.signals()
        .onStop(() -> {
          if (stopRequests.incrementAndGet() > 1) {
            exitGuards.stream()
                .<Runnable>reduce(
                    host.signals()::exitNow,
                    (exit, guard) -> () -> guard.accept(exit),
                    (first, _) -> first)
                .run();
            return;
          }
          cancellation.request();
          String message =
              "Stopping: nothing new will start. Interrupt again to end at once; the journal keeps"
                  + " track either way.";
          if (view == null) {
            terminal.errorLine(message);
          } else {
            view.notice(message);
          }
        });
  }

  @Override
  public void guardExit(Consumer<Runnable> guard) {
    exitGuards.add(guard);
  }

  @Override
  public <T extends AutoCloseable> T closeLater(T resource) {
    resources.push(resource);
    return resource;
  }

  /** Closes what the command opened, reports what fails, and says whether all went well. */
  public boolean release() {
    boolean clean = true;
    while (!resources.isEmpty()) {
      try {
        resources.pop().close();
      } catch (DiagnosticException e) {
        report(e.diagnostics());
        clean = false;
      } catch (Exception e) {
        report(List.of(InternalErrors.describe(e, "cleaning up", log())));
        clean = false;
      }
    }
    return clean;
  }

  @Override
  public void close() {
    if (view != null) {
      view.close();
    }
    terminal.flush();
    logs.close();
  }
}
