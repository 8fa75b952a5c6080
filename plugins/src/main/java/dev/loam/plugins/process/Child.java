package dev.loam.plugins.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A process in a session of its own, so that signals meant for loam do not reach it. A watcher, in
 * another session, kills it and its children when a pipe from loam closes, however loam ended.
 */
public final class Child {
  /** Reads the process's id, then waits for a second line, which says that it ended by itself. */
  private static final String WATCHER =
      """
      trap '' HUP INT TERM
      read -r pid && ! read -r ended && kill -s KILL -- "-$pid" "$pid"
      [ ! -d "$1" ] || exec rm -rf -- "$1"
      """;

  private static final List<String> SETSID =
      Stream.of("/usr/bin/setsid", "/bin/setsid")
          .filter(path -> new File(path).canExecute())
          .limit(1)
          .toList();

  private final Process process;
  private final InputStream output;
  private final Process watcher;
  private boolean dismissed;

  private Child(Process process, InputStream output, Process watcher) {
    this.process = process;
    this.output = output;
    this.watcher = watcher;
  }

  /**
   * Starts a command with nothing on its standard input. Call {@link #release} or {@link #kill}
   * afterwards.
   *
   * @param scratch a folder to remove when the process has gone
   */
  public static Child start(
      List<String> command,
      Path directory,
      Map<String, String> environment,
      boolean mergeErrors,
      @Nullable Path scratch)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(detached(command))
            .directory(directory.toFile())
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(mergeErrors);
    builder.environment().clear();
    builder.environment().putAll(environment);
    ProcessBuilder watching =
        new ProcessBuilder(
                detached(
                    List.of(
                        "/bin/sh",
                        "-c",
                        WATCHER,
                        "loam-watcher",
                        scratch == null ? "" : scratch.toString())))
            .directory(new File("/"))
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD);
    watching.environment().clear();
    Process watcher = watching.start();
    Process process = null;
    try {
      // The JDK closes a pipe when its process ends. A relay ends only once the children have too.
      List<Process> started =
          ProcessBuilder.startPipeline(
              mergeErrors
                  ? List.of(
                      builder,
                      new ProcessBuilder(detached(List.of("/bin/sh", "-c", "command -p cat")))
                          .redirectError(Redirect.DISCARD))
                  : List.of(builder));
      process = started.getFirst();
      watcher.getOutputStream().write((process.pid() + "\n").getBytes(UTF_8));
      watcher.getOutputStream().flush();
      return new Child(process, started.getLast().getInputStream(), watcher);
    } catch (IOException e) {
      if (process != null) {
        process.destroyForcibly();
      }
      watcher.getOutputStream().close();
      throw e;
    }
  }

  private static List<String> detached(List<String> command) {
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
    dismiss("ended\n");
  }

  /** Gives the process that long to exit, then kills it. */
  public void end(Duration patience) {
    if (awaitExit(patience)) {
      release();
    } else {
      kill();
    }
  }

  /** Kills the process and its children, without waiting. */
  public void kill() {
    if (SETSID.isEmpty() && process.isAlive()) {
      // There is no group for the watcher to kill.
      process.descendants().forEach(ProcessHandle::destroyForcibly);
    }
    process.toHandle().destroyForcibly();
    dismiss("");
  }

  private synchronized void dismiss(String word) {
    if (dismissed) {
      return;
    }
    dismissed = true;
    try (OutputStream pipe = watcher.getOutputStream()) {
      pipe.write(word.getBytes(UTF_8));
    } catch (IOException e) {
      // Somebody has killed the watcher, so there is nothing left to tell.
    }
  }
}
