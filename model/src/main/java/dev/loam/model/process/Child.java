package dev.loam.model.process;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A running {@link Program}, under a {@link Watcher}. It has a session of its own, unless it shares
 * the terminal, which only loam's own process group may read.
 */
public final class Child {
  /** Which of its streams lead to loam. */
  enum Pipes {
    ALL,
    OUTPUTS,
    MERGED,
    NONE
  }

  private static final List<String> SETSID =
      Stream.of("/usr/bin/setsid", "/bin/setsid")
          .filter(path -> new File(path).canExecute())
          .limit(1)
          .toList();

  private final Process process;
  private final InputStream output;
  private final Watcher watcher;
  private final boolean ownGroup;

  private Child(Process process, InputStream output, Watcher watcher, boolean ownGroup) {
    this.process = process;
    this.output = output;
    this.watcher = watcher;
    this.ownGroup = ownGroup;
  }

  static Child start(Program program, Pipes pipes) throws IOException {
    boolean ownGroup = !SETSID.isEmpty() && !sharesTerminal(program);
    ProcessBuilder builder = builder(program, pipes, ownGroup);
    Watcher watcher = new Watcher(ownGroup, program.scratch());
    Process process = null;
    try {
      // The JDK closes a pipe when its process ends. A relay ends only once the children have too.
      List<Process> started =
          ProcessBuilder.startPipeline(
              pipes == Pipes.MERGED
                  ? List.of(
                      builder,
                      new ProcessBuilder(detached(List.of("/bin/sh", "-c", "command -p cat")))
                          .redirectError(Redirect.DISCARD))
                  : List.of(builder));
      process = started.getFirst();
      watcher.watch(process, pipes == Pipes.MERGED ? started.getLast() : null);
      return new Child(process, started.getLast().getInputStream(), watcher, ownGroup);
    } catch (IOException e) {
      if (process != null) {
        process.destroyForcibly();
      }
      watcher.dismiss(true);
      throw e;
    }
  }

  private static ProcessBuilder builder(Program program, Pipes pipes, boolean ownGroup)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder().directory(program.directory().toFile());
    try {
      builder.command(ownGroup ? detached(program.located()) : program.located());
      builder.environment().clear();
      builder.environment().putAll(program.environment());
    } catch (IllegalArgumentException e) {
      // Its message would show the value.
      throw new IOException(
          "a path or a variable holds a NUL character, or a variable's name holds \"=\"");
    }
    Redirect nothing = Redirect.from(new File("/dev/null"));
    return switch (pipes) {
      case ALL ->
          program.user() instanceof UserStreams.Inherited
              ? builder.redirectInput(Redirect.INHERIT).redirectError(Redirect.INHERIT)
              : builder;
      case OUTPUTS -> builder.redirectInput(nothing);
      case MERGED -> builder.redirectInput(nothing).redirectErrorStream(true);
      case NONE ->
          builder.redirectInput(nothing).redirectErrorStream(true).redirectOutput(Redirect.DISCARD);
    };
  }

  static boolean sharesTerminal(Program program) {
    if (!program.mayOpenTerminal()) {
      return false;
    }
    try (InputStream _ = new FileInputStream("/dev/tty")) {
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  static List<String> detached(List<String> command) {
    List<String> wrapped = new ArrayList<>(SETSID);
    wrapped.addAll(command);
    return wrapped;
  }

  /** With merged errors, this goes on until all that the command started have closed it. */
  public InputStream output() {
    return output;
  }

  public Process process() {
    return process;
  }

  /**
   * Whether it ended of a signal that a terminal, or whoever stops loam's group, also gave loam.
   */
  public boolean sharedASignal() {
    return !ownGroup && List.of(128 + 1, 128 + 2, 128 + 15).contains(process.exitValue());
  }

  /** Says whether the process ended within the time. */
  public boolean awaitExit(Duration patience) {
    try {
      return process.waitFor(patience);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return !process.isAlive();
    }
  }

  /** For a process that has ended: whatever it left running may go on. */
  public void release() {
    watcher.dismiss(false);
  }

  /** Gives the process that long to exit, then kills it. */
  public void end(Duration patience) {
    if (awaitExit(patience)) {
      release();
    } else {
      kill();
    }
  }

  /** Kills the process and its children, without waiting, unless it has been released. */
  public void kill() {
    // Outside a group of their own, children can be found only while their parent lives.
    List<ProcessHandle> children =
        !ownGroup && process.isAlive() ? process.descendants().toList() : List.of();
    if (watcher.dismiss(true)) {
      process.toHandle().destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
