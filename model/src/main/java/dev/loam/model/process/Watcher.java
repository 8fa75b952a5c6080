package dev.loam.model.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A shell, in a session of its own, that kills a process and its children when a pipe from loam
 * closes, however loam ended. It reads the process's id, then waits for a second line, which says
 * that the process ended by itself.
 */
final class Watcher {
  private static final String SCRIPT =
      """
      trap '' HUP INT TERM
      if read -r pid reader && ! read -r ended; then
        eval "$2"
      fi
      [ ! -d "$1" ] || exec rm -rf -- "$1"
      """;

  private static final String KILL_GROUP = "kill -s KILL -- \"-$pid\" \"$pid\"";

  /**
   * For a process in loam's own group. Each one found is stopped first, so that it starts no more.
   * An orphan is known by the output that it still holds. Small Linux systems have no ps.
   */
  private static final String KILL_FAMILY =
      """
      parents() {
        [ -r /proc/self/stat ] || exec ps -A -o pid= -o ppid=
        for file in /proc/[0-9]*/stat; do
          read -r line <"$file" && set -- ${line##*) } && echo "${line%% *} $2"
        done
      }
      family=' ' found=$pid
      for file in /proc/[0-9]*/fd/[12]; do
        [ "$file" -ef "/proc/$reader/fd/0" ] && file=${file#/proc/} && found="$found ${file%%/*}"
      done
      while [ -n "$found" ]; do
        kill -s STOP $found
        family="$family$(echo $found) "
        found=$(parents | while read -r child parent; do
          case $family in *" $child "*) ;; *" $parent "*) echo "$child" ;; esac
        done)
      done
      kill -s KILL $family
      """;

  private final OutputStream pipe;
  private boolean dismissed;

  /** {@code ownGroup} says whether the process will lead a process group. */
  Watcher(boolean ownGroup, @Nullable Path scratch) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
                Child.detached(
                    List.of(
                        "/bin/sh",
                        "-c",
                        SCRIPT,
                        "loam-watcher",
                        scratch == null ? "" : scratch.toString(),
                        ownGroup ? KILL_GROUP : KILL_FAMILY)))
            .directory(new File("/"))
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD);
    builder.environment().clear();
    pipe = builder.start().getOutputStream();
  }

  /** {@code relay} has the process's output as its standard input. */
  void watch(Process process, @Nullable Process relay) throws IOException {
    pipe.write(
        (process.pid() + " " + (relay == null ? "none" : relay.pid()) + "\n").getBytes(UTF_8));
    pipe.flush();
  }

  /** Only the first call counts, and it alone returns true. */
  synchronized boolean dismiss(boolean kill) {
    if (dismissed) {
      return false;
    }
    dismissed = true;
    try (pipe) {
      pipe.write((kill ? "" : "ended\n").getBytes(UTF_8));
    } catch (IOException e) {
      // Somebody has killed the watcher, so there is nothing left to tell.
    }
    return true;
  }
}
