package dev.loam.cli.workers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.cli.Sandbox;
import dev.loam.cli.TestTools;
import dev.loam.cli.backends.Servers;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Temporal server, an S3 emulator and workers, each a process of its own on loopback. */
final class Fleet implements AutoCloseable {
  static final String KEY = "a passphrase for the store";

  /** A process of loam's, with its two streams in one file. */
  record Running(Process process, Path log) {
    String printed() throws IOException {
      return Files.readString(log);
    }

    Running await(String text) throws Exception {
      until(() -> printed().contains(text), () -> text + " in:\n" + printed());
      return this;
    }

    String run() throws Exception {
      return runIn(await("Started run-").printed());
    }

    Sandbox.Result end(int status) throws Exception {
      until(() -> !process.isAlive(), () -> "the end of:\n" + printed());
      return new Sandbox.Result(process.exitValue(), printed(), "").expect(status);
    }

    void signal(String name) throws Exception {
      assertThat(
              new ProcessBuilder("bash", "-c", "kill -" + name + " " + process.pid())
                  .start()
                  .waitFor())
          .isZero();
    }

    /** As when its machine is lost. */
    void kill() throws InterruptedException {
      List<ProcessHandle> children = process.descendants().toList();
      process.destroyForcibly().waitFor();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }

  final Path folder;
  final Path store;
  final String s3;
  final String address;
  final int port;
  private final Sandbox machine;
  private final Servers emulator;
  private final List<Running> started = new ArrayList<>();
  private Servers temporal;

  Fleet(Path temporary) throws Exception {
    TestTools.need("temporal");
    folder = temporary.toRealPath();
    store = folder.resolve("store");
    int moto = TestTools.freePort();
    s3 = "http://127.0.0.1:" + moto;
    emulator = new Servers(folder);
    emulator.emulateAws(moto);
    request("PUT", "/estates");
    port = TestTools.freePort();
    address = "127.0.0.1:" + port;
    startServer();
    machine = sandbox(Files.createDirectory(folder.resolve("machine")));
  }

  static String runIn(String output) {
    return Pattern.compile("run-[0-9a-f]{12}")
        .matcher(output)
        .results()
        .findFirst()
        .orElseThrow()
        .group();
  }

  String request(String method, String path) throws Exception {
    try (HttpClient http = HttpClient.newHttpClient()) {
      return http.send(
              HttpRequest.newBuilder(URI.create(s3 + path))
                  .method(method, HttpRequest.BodyPublishers.noBody())
                  .build(),
              HttpResponse.BodyHandlers.ofString())
          .body();
    }
  }

  void startServer() throws Exception {
    temporal = new Servers(folder);
    temporal.launch(
        port,
        Map.of("TEMPORAL_VERSION_CHECK_DISABLED", "1", "HOME", folder.toString()),
        TestTools.need("temporal").resolve("bin/temporal"),
        "server",
        "start-dev",
        "--headless",
        "--ip",
        "127.0.0.1",
        "--port",
        port,
        "--db-filename",
        folder.resolve("temporal.db"),
        "--sqlite-pragma",
        "journal_mode=wal",
        "--dynamic-config-value",
        "frontend.enableServerVersionCheck=false");
  }

  void stopServer() {
    temporal.close();
  }

  /** A folder whose commands use this fleet. */
  Sandbox sandbox(Path temporary) throws IOException {
    Sandbox sandbox = new Sandbox(temporary);
    sandbox.environment.putAll(
        Map.of(
            "LOAM_TEMPORAL",
            address,
            "LOAM_STORE",
            store.toString(),
            "LOAM_STORE_KEY",
            KEY,
            "AWS_ACCESS_KEY_ID",
            "test",
            "AWS_SECRET_ACCESS_KEY",
            "not-a-real-key",
            "AWS_REGION",
            "us-east-1",
            "AWS_ENDPOINT_URL",
            s3,
            "NO_COLOR",
            "1"));
    return sandbox;
  }

  /** It has no checkout. */
  Running worker(String pool, String... variables) throws Exception {
    ProcessBuilder builder =
        machine.process(
            TestTools.ROOT.resolve("loam").toString(), "worker", "-pool=" + pool, "-max-roots=4");
    builder
        .environment()
        .putAll(
            Map.of(
                "XDG_CACHE_HOME",
                folder.resolve("cache").toString(),
                "FAKE_DIRECTORY",
                folder.resolve("cloud").toString(),
                "FAKE_LOG",
                folder.resolve("calls.log").toString()));
    for (int i = 0; i < variables.length; i += 2) {
      builder.environment().put(variables[i], variables[i + 1]);
    }
    return start(builder);
  }

  Running client(Sandbox sandbox, String... words) throws Exception {
    return start(
        sandbox.process(
            Stream.concat(Stream.of(TestTools.ROOT.resolve("loam").toString()), Stream.of(words))
                .toArray(String[]::new)));
  }

  private Running start(ProcessBuilder builder) throws IOException {
    Path log = folder.resolve("process-" + started.size() + ".log");
    started.add(
        new Running(builder.redirectErrorStream(true).redirectOutput(log.toFile()).start(), log));
    return started.getLast();
  }

  /** The fake provider's calls that start so. */
  long calls(String start) throws IOException {
    Path log = folder.resolve("calls.log");
    return Files.exists(log)
        ? Files.readAllLines(log).stream().filter(line -> line.startsWith(start)).count()
        : 0;
  }

  static void until(Callable<Boolean> condition, Callable<String> wanted) throws Exception {
    for (Instant limit = Instant.now().plusSeconds(180); !condition.call(); Thread.sleep(100)) {
      if (Instant.now().isAfter(limit)) {
        throw new AssertionError("waited in vain for " + wanted.call());
      }
    }
  }

  @Override
  public void close() throws InterruptedException {
    for (Running each : started) {
      each.kill();
    }
    stopServer();
    emulator.close();
  }
}
