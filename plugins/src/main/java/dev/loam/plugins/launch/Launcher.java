package dev.loam.plugins.launch;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Phrase;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.process.Child;
import dev.loam.model.process.Children;
import dev.loam.model.process.Program;
import dev.loam.model.run.Log;
import dev.loam.plugins.grpc.Http2Channel;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Starts a provider's executable, reads its handshake and connects to it. */
public final class Launcher {
  private static final String COOKIE =
      "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
  private static final Duration HANDSHAKE_PATIENCE = Duration.ofMinutes(1);

  /** A socket's path has about 100 bytes, and the folder's name and the socket's take up to 50. */
  private static final int LONGEST_TEMPORARY_FOLDER = 50;

  private final ProviderSource source;
  private final String name;
  private final Path executable;
  private final ProviderSurroundings surroundings;
  private final Children children;
  private volatile boolean needsTemporaryFolder;

  public Launcher(
      ProviderSource source,
      String name,
      Path executable,
      ProviderSurroundings surroundings,
      Children children) {
    this.source = source;
    this.name = name;
    this.executable = executable;
    this.surroundings = surroundings;
    this.children = children;
  }

  public Connection launch() {
    try {
      Connection connection = attempt(needsTemporaryFolder);
      if (connection == null) {
        // Older providers put their socket in TMPDIR. The others keep the user's, since their
        // children use it too.
        needsTemporaryFolder = true;
        connection = attempt(true);
      }
      if (connection == null) {
        throw failure(
            "It listens outside the private folder that it was given, where other users could reach"
                + " it.");
      }
      return connection;
    } catch (IOException e) {
      throw failure(
          e instanceof Program.NotFoundException
              ? "It is missing, or may not be run."
              : e.getMessage() + ".");
    }
  }

  private @Nullable Connection attempt(boolean asTemporaryFolder) throws IOException {
    Path folder = privateFolder();
    Child child;
    try {
      child =
          children.start(() ->
              Program.of(
                      List.of(executable.toString()),
                      surroundings.workingDirectory(),
                      environment(folder, asTemporaryFolder))
                  .removing(folder)
                  .start());
    } catch (IOException e) {
      Files.deleteIfExists(folder);
      throw e;
    }
    surroundings
        .log()
        .debug(() -> "started provider " + name + " as process " + child.process().pid());
    Transcript transcript = new Transcript(source.type(), surroundings.providerLog());
    RunningProvider running = new RunningProvider(child, transcript, surroundings.secrets());
    Connection connection = null;
    try {
      String[] handshake = handshake(running, transcript);
      if (handshake == null) {
        if (running.isSilent()) {
          throw failure(
              "It gave no handshake in a minute ("
                  + Phrase.PROVIDER_SILENT
                  + ")."
                  + running.obituary());
        }
        if (!asTemporaryFolder && temporaryFolder().length() > LONGEST_TEMPORARY_FOLDER) {
          return null;
        }
        throw failure(
            "It gave no handshake. Check that it is a provider built for this system, and run"
                + " \"loam init\" again."
                + running.obituary());
      }
      int protocol = protocol(handshake);
      Path socket = Path.of(handshake[3]);
      if (!handshake[2].equals("unix") || !folder.equals(socket.getParent())) {
        if (handshake[2].equals("unix")
            && String.valueOf(socket.getFileName()).matches("plugin\\d+")) {
          Files.deleteIfExists(socket);
        }
        return null;
      }
      connection =
          new Connection(
              name,
              protocol,
              Http2Channel.connect(UnixDomainSocketAddress.of(socket)),
              running,
              surroundings);
      // With the socket gone, nothing else can connect, and a killed run leaves nothing behind.
      Files.deleteIfExists(socket);
      if (!asTemporaryFolder) {
        Files.deleteIfExists(folder);
      }
      return connection;
    } finally {
      if (connection == null) {
        child.kill();
      }
    }
  }

  /**
   * The fields of the first line, such as {@code 1|5|unix|PATH|grpc|}, or null if no such line
   * came.
   */
  private static String @Nullable [] handshake(RunningProvider running, Transcript transcript) {
    String line = running.firstLine(HANDSHAKE_PATIENCE);
    String[] fields = line.strip().split("\\|");
    if (fields.length >= 4 && fields[0].equals("1")) {
      return fields;
    }
    if (!line.isEmpty()) {
      transcript.add(line);
    }
    return null;
  }

  private int protocol(String[] handshake) {
    if (handshake.length > 4
        && handshake[4].equals("grpc")
        && (handshake[1].equals("5") || handshake[1].equals("6"))) {
      return Integer.parseInt(handshake[1]);
    }
    throw failure(
        "It speaks plugin protocol "
            + handshake[1]
            + ", and loam speaks 5 and 6 over gRPC. Providers made for Terraform 0.11"
            + " and earlier are too old: choose a newer version, and run \"loam init -upgrade\".");
  }

  private Map<String, String> environment(Path folder, boolean asTemporaryFolder) {
    Map<String, String> environment = new HashMap<>(surroundings.environment());
    environment.put("TF_PLUGIN_MAGIC_COOKIE", COOKIE);
    environment.put("PLUGIN_PROTOCOL_VERSIONS", "5,6");
    environment.put("PLUGIN_UNIX_SOCKET_DIR", folder.toString());
    // These would be left over if loam itself were run by a provider.
    environment.remove("PLUGIN_CLIENT_CERT");
    environment.remove("PLUGIN_MULTIPLEX_GRPC");
    if (asTemporaryFolder) {
      environment.put("TMPDIR", folder.toString());
    }
    environment.putAll(
        GoCollector.settings(
            environment, executable.toFile().length(), Runtime.getRuntime().maxMemory()));
    if (!surroundings.providerLog().isEnabled(Log.Level.ERROR)) {
      String ownLog = "PROVIDER_" + source.type().toUpperCase(Locale.ROOT).replace('-', '_');
      for (String log :
          List.of(
              "SDK",
              "SDK_PROTO",
              "SDK_FRAMEWORK",
              "SDK_HELPER_SCHEMA",
              "SDK_MUX",
              "PROVIDER",
              ownLog)) {
        environment.put("TF_LOG_" + log, "off");
      }
    }
    return environment;
  }

  private String temporaryFolder() {
    return surroundings.environment().getOrDefault("TMPDIR", "");
  }

  private Path privateFolder() throws IOException {
    String chosen = temporaryFolder();
    Path parent =
        Path.of(
            chosen.startsWith("/") && chosen.length() <= LONGEST_TEMPORARY_FOLDER
                ? chosen
                : "/tmp");
    // Files.createTempDirectory would start the security providers. A guessed name only makes this
    // fail.
    Path folder =
        parent.resolve(
            "loam-"
                + Long.toUnsignedString(
                    ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX));
    try {
      return Files.createDirectory(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (IOException e) {
      throw new IOException(
          "No folder for its socket could be made in "
              + parent
              + ". Set TMPDIR to a short path that you can write to",
          e);
    }
  }

  private DiagnosticException failure(String detail) {
    return new DiagnosticException(
        "Cannot start the provider " + name, "Its executable is " + executable + ". " + detail);
  }
}
