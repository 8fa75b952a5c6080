package dev.loam.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.JarURLConnection;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Collections;
import java.util.function.Consumer;
import java.util.jar.JarEntry;

/** Teaches a start-up cache what workers and their clients load. A build has no Temporal server. */
final class TemporalTraining {
  private TemporalTraining() {}

  static void run(Consumer<String> loam) throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
      Thread.ofPlatform().daemon().start(() -> hangUp(server));
      loam.accept("all runs -temporal=127.0.0.1:" + server.getLocalPort());
    }
    loadAll("dev/loam/workers/", "EstateWorker.class");
    loadAll("io/temporal/", "worker/Worker.class");
  }

  private static void hangUp(ServerSocket server) {
    while (!server.isClosed()) {
      try (Socket client = server.accept()) {
        var _ = client.getInputStream().read();
      } catch (IOException e) {
        // Either end has closed.
      }
    }
  }

  /** Loads the classes under a folder, of the jar that has this member there. */
  private static void loadAll(String folder, String member) throws IOException {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    JarURLConnection jar =
        (JarURLConnection) requireNonNull(loader.getResource(folder + member)).openConnection();
    for (JarEntry entry : Collections.list(jar.getJarFile().entries())) {
      if (entry.getName().startsWith(folder) && entry.getName().endsWith(".class")) {
        try {
          Class.forName(
              entry.getName().replaceFirst("\\.class$", "").replace('/', '.'), false, loader);
        } catch (ClassNotFoundException | LinkageError e) {
          // It needs a library that loam leaves out, and so is never used.
        }
      }
    }
  }
}
