package dev.loam.plugins.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.source.FileErrors;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The sending side of the scp protocol, which works where servers have no SFTP. */
public final class Scp {
  public static final String FILE_MODE = "0644";

  private final InputStream replies;
  private final OutputStream requests;

  Scp(InputStream replies, OutputStream requests) throws IOException {
    this.replies = replies;
    this.requests = requests;
    acknowledged();
  }

  void file(String name, String mode, long size, InputStream content) throws IOException {
    send("C" + mode + " " + size + " " + name);
    if (content.transferTo(requests) != size) {
      throw new IOException(name + " changed size while it was being sent");
    }
    requests.write(0);
    acknowledged();
  }

  /** Sends a file, or a folder with all that it holds. Links are followed. */
  public void send(Path path) throws IOException {
    String name = String.valueOf(path.getFileName());
    if (Files.isDirectory(path)) {
      send("D0755 0 " + name);
      sendContents(path);
      send("E");
    } else {
      try (InputStream content = Files.newInputStream(path)) {
        file(name, FILE_MODE, Files.size(path), content);
      } catch (FileSystemException e) {
        throw new IOException("Cannot read " + path + ": " + FileErrors.reason(e), e);
      }
    }
  }

  public void sendContents(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.sorted().toList()) {
        send(entry);
      }
    }
  }

  private void send(String line) throws IOException {
    if (line.contains("\n")) {
      throw new IOException("A file's name holds a line break, which scp cannot carry");
    }
    requests.write((line + "\n").getBytes(UTF_8));
    acknowledged();
  }

  private void acknowledged() throws IOException {
    requests.flush();
    int code = replies.read();
    if (code < 0) {
      throw new EOFException();
    }
    if (code == 0) {
      return;
    }
    String message =
        String.valueOf(new BufferedReader(new InputStreamReader(replies, UTF_8)).readLine());
    throw new IOException(
        code <= 2
            ? "The upload was refused: " + message
            : "The remote shell printed text before scp could start: " + (char) code + message);
  }
}
