package dev.loam.model.process;

import dev.loam.hcl.format.Literals;
import dev.loam.model.run.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A command, with the whole of its environment and its folder. Nothing comes from loam's own
 * process, not even the {@code PATH} that the command is looked up on.
 *
 * @param user whose standard input and error it shares
 * @param scratch a folder to remove when its process has gone
 */
public record Program(
    List<String> command,
    Path directory,
    Map<String, String> environment,
    boolean mayOpenTerminal,
    @Nullable UserStreams user,
    @Nullable Duration limit,
    @Nullable Path scratch) {
  /** Makes a program's input, perhaps after reading the start of its output. */
  public interface Request {
    byte[] after(InputStream output) throws IOException;
  }

  /** Its message is a clause that names the program. */
  public static final class NotFoundException extends IOException {
    private static final long serialVersionUID = 1;

    NotFoundException(String name) {
      super(
          "there is no executable "
              + Literals.quote(name)
              + (name.contains("/") ? "" : " on the PATH"));
    }
  }

  /** It is out of reach of the terminal, and of the signals that are meant for loam. */
  public static Program of(List<String> command, Path directory, Map<String, String> environment) {
    return new Program(List.copyOf(command), directory, environment, false, null, null, null);
  }

  /**
   * It may ask on {@code /dev/tty}, as ssh and sudo do. Where there is a terminal, such programs
   * take turns in {@link #run}, so that their questions do not mix.
   */
  public Program onTerminal() {
    return new Program(command, directory, environment, true, user, limit, scratch);
  }

  /** As {@link #onTerminal}, and it also reads the user's input and shows its own messages. */
  public Program talkingTo(UserStreams streams) {
    return new Program(command, directory, environment, true, streams, limit, scratch);
  }

  /** {@link #run} kills it after that long. */
  public Program within(Duration time) {
    return new Program(command, directory, environment, mayOpenTerminal, user, time, scratch);
  }

  public Program removing(Path folder) {
    return new Program(command, directory, environment, mayOpenTerminal, user, limit, folder);
  }

  /** Runs it to its end. It throws only if the program cannot be started or read from. */
  public ProgramOutcome run(Cancellation cancellation) throws IOException {
    return run(cancellation, _ -> new byte[0]);
  }

  public ProgramOutcome run(Cancellation cancellation, Request request) throws IOException {
    return Conversation.hold(this, request, cancellation);
  }

  /** Starts it with no input. Call {@link Child#release} or {@link Child#kill} afterwards. */
  public Child start() throws IOException {
    return Child.start(this, Child.Pipes.OUTPUTS);
  }

  /** As {@link #start}, with both kinds of output in {@link Child#output}. */
  public Child startMerged() throws IOException {
    return Child.start(this, Child.Pipes.MERGED);
  }

  /** Starts something that is meant to outlive loam, such as a browser. */
  public void startAndForget() throws IOException {
    Child.start(this, Child.Pipes.NONE).release();
  }

  /** The command, with the executable's whole path as its first word. */
  public List<String> located() throws NotFoundException {
    String name = command.getFirst();
    String folders = name.contains("/") ? "" : environment.getOrDefault("PATH", "/usr/bin:/bin");
    for (String folder : folders.split(":", -1)) {
      Path candidate = directory.resolve(folder).resolve(name).toAbsolutePath();
      if (Files.isRegularFile(candidate) && Files.isExecutable(candidate)) {
        List<String> located = new ArrayList<>(command);
        located.set(0, candidate.toString());
        return located;
      }
    }
    throw new NotFoundException(name);
  }

  /** Arguments and variables may hold secrets. */
  @Override
  public String toString() {
    return command.getFirst();
  }
}
