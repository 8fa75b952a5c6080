package dev.loam.plugins.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jcraft.jsch.ChannelExec;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import dev.loam.model.process.LineSplitter;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.function.Consumer;

/** A machine that loam is logged in to. */
public final class RemoteMachine {
  /** The status of a command that was killed, or whose connection was lost. */
  public static final int NO_STATUS = -1;

  private static final int OPEN_MILLISECONDS = 60_000;

  /** What to send to a remote {@code scp}. */
  public interface Transfer {
    void run(Scp scp) throws IOException;
  }

  private final Session session;
  private final boolean windows;
  private final boolean forwardsAgent;

  RemoteMachine(Session session, boolean windows, boolean forwardsAgent) {
    this.session = session;
    this.windows = windows;
    this.forwardsAgent = forwardsAgent;
  }

  public boolean isWindows() {
    return windows;
  }

  /** The path as one word of a remote command. */
  public String quote(String path) throws IOException {
    if (windows && path.chars().anyMatch(character -> character == '"' || character < ' ')) {
      throw new IOException(
          "A path on Windows cannot hold a quotation mark or a control character");
    }
    return windows ? '"' + path + '"' : "'" + path.replace("'", "'\\''") + "'";
  }

  /**
   * Runs a command and returns its exit status. On Unix it gets a terminal, which {@code sudo} may
   * insist on.
   */
  public int run(String command, Consumer<String> output) throws IOException {
    ChannelExec channel = channel(command);
    try (LineSplitter lines = new LineSplitter(output);
        LineSplitter errors = new LineSplitter(output)) {
      channel.setPty(!windows);
      channel.setPtyType("xterm", 80, 40, 0, 0);
      channel.setAgentForwarding(forwardsAgent);
      channel.setOutputStream(lines, true);
      channel.setErrStream(errors, true);
      return connect(channel, () -> {});
    }
  }

  /** Writes a file. {@code mode} is in octal, and applies if the file is new. */
  public void write(String path, String mode, long size, InputStream content) throws IOException {
    String slashed = windows ? path.replace('\\', '/') : path;
    int slash = slashed.lastIndexOf('/');
    upload(
        slash < 0 ? "." : slashed.substring(0, slash + 1),
        scp -> scp.file(slashed.substring(slash + 1), mode, size, content));
  }

  /** Sends files into a folder. */
  public void upload(String folder, Transfer transfer) throws IOException {
    // Quoting keeps the shell from expanding "~", but commands start in the home folder.
    String place = folder.replaceFirst("^~(?=/|$)", ".");
    ChannelExec channel = channel("scp -rt " + quote(place.startsWith("-") ? "./" + place : place));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    channel.setErrStream(errors);
    InputStream replies = channel.getInputStream();
    OutputStream requests = channel.getOutputStream();
    int status =
        connect(
            channel,
            () -> {
              try (requests) {
                transfer.run(new Scp(replies, requests));
              } catch (EOFException e) {
                // The status and the remote errors say why.
              }
            });
    if (status != 0) {
      throw new IOException(
          status == NO_STATUS
              ? "The connection was lost during an upload"
              : "Uploads need scp on the remote machine, and it ended with status "
                  + status
                  + ": "
                  + errors.toString(UTF_8).strip());
    }
  }

  private interface Conversation {
    void run() throws IOException;
  }

  private ChannelExec channel(String command) throws IOException {
    try {
      ChannelExec channel = (ChannelExec) session.openChannel("exec");
      channel.setCommand(command.getBytes(UTF_8));
      return channel;
    } catch (JSchException e) {
      throw new IOException("The connection was lost: " + e.getMessage(), e);
    }
  }

  private static int connect(ChannelExec channel, Conversation conversation) throws IOException {
    try {
      channel.connect(OPEN_MILLISECONDS);
      conversation.run();
      // The library has no way to wait for a channel's end.
      for (int pause = 1; !channel.isClosed(); pause = Math.min(2 * pause, 50)) {
        Thread.sleep(pause);
      }
      return channel.getExitStatus();
    } catch (JSchException e) {
      throw new IOException("The server would not run a command: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      throw new InterruptedIOException("It was interrupted");
    } finally {
      channel.disconnect();
    }
  }
}
