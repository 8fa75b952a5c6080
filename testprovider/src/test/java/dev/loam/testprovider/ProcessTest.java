package dev.loam.testprovider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.provider.NoAnswerException;
import dev.loam.model.provider.Provider;
import dev.loam.model.run.Log;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessTest {
  @TempDir Path folder;

  @Test
  void explainsAPanicAndSendsNothingAfterIt() throws Exception {
    try (Bench bench = new Bench(folder)) {
      bench.secrets.add("hunter22");
      Provider provider = bench.configured();
      var hanging =
          CompletableFuture.supplyAsync(
              () -> Bench.create(provider, bench.thing("name", "h", "fault", "hang")),
              Thread::startVirtualThread);
      Bench.await(() -> bench.calls().contains("create fake_thing h private=planned"));
      assertThatThrownBy(() ->
              Bench.create(
                  provider, bench.thing("name", "p", "secret", "hunter22", "fault", "panic_after")))
          .isInstanceOf(NoAnswerException.class)
          .hasMessageContainingAll(
              "example.test/loam/fake 1.0.0 crashed",
              "ApplyResourceChange fake_thing (2 calls)",
              "status 2",
              "panic: scripted",
              "goroutine 7")
          .hasMessageNotContaining("hunter22");
      assertThatThrownBy(hanging::join).hasCauseInstanceOf(NoAnswerException.class);
      assertThat(folder.resolve("cloud/p-1.json")).exists();
      assertThatThrownBy(() -> Bench.create(provider, bench.thing("name", "later")))
          .isExactlyInstanceOf(DiagnosticException.class)
          .hasMessageContaining("not sent");
    }
  }

  @Test
  void stopsCallsOnRequestButNotOnAnInterrupt() throws Exception {
    List<String> logged = new CopyOnWriteArrayList<>();
    Log log =
        new Log() {
          @Override
          public boolean isEnabled(Level level) {
            return true;
          }

          @Override
          public void write(Level level, String message) {
            logged.add(level + " " + message);
          }
        };
    try (Bench bench = new Bench(folder, FakeMirror.SIX, Map.of(), log)) {
      Provider provider = bench.configured();
      var hanging =
          CompletableFuture.supplyAsync(
              () -> {
                Thread.currentThread().interrupt();
                return Bench.create(provider, bench.thing("name", "h", "fault", "hang"));
              },
              Thread::startVirtualThread);
      Bench.await(() -> bench.calls().contains("create fake_thing h private=planned"));
      provider.stop();
      assertThat(hanging.join().diagnostics())
          .extracting(Diagnostic::summary)
          .containsExactly("Stopped");
      Bench.await(() -> logged.contains("INFO fake: configuring token="));
    }
  }

  @Test
  void asksForTheSchemaAgainOnlyWhenTheCacheCannotBeTrusted() throws IOException {
    assertThat(schemaCallsAfterARun()).isEqualTo(1);
    assertThat(schemaCallsAfterARun()).isEqualTo(1);
    try (Stream<Path> files = Files.walk(folder.resolve("cache"))) {
      Path cached = files.filter(Files::isRegularFile).findFirst().orElseThrow();
      byte[] bytes = Files.readAllBytes(cached);
      bytes[bytes.length / 2] ^= 1;
      Files.write(cached, bytes);
    }
    assertThat(schemaCallsAfterARun()).isEqualTo(2);
    Path executable = FakeMirror.executable(folder.resolve("mirror"), FakeMirror.SIX);
    var modified = Files.getLastModifiedTime(executable);
    Files.write(executable, Files.readAllBytes(executable));
    Files.setLastModifiedTime(executable, modified);
    assertThat(schemaCallsAfterARun()).isEqualTo(3);
  }

  private int schemaCallsAfterARun() throws IOException {
    try (Bench bench = new Bench(folder)) {
      assertThat(bench.schema().types(ResourceMode.MANAGED))
          .containsExactly("fake_nested", "fake_thing");
      return Collections.frequency(bench.calls(), "schema");
    }
  }

  @Test
  void attachesToARunningProviderAndLeavesItRunning() throws Exception {
    FakeMirror.install(folder.resolve("mirror"));
    ProcessBuilder builder =
        new ProcessBuilder(
                FakeMirror.executable(folder.resolve("mirror"), FakeMirror.SIX).toString())
            .directory(folder.toFile());
    builder.environment().put("PLUGIN_UNIX_SOCKET_DIR", folder.toString());
    Process running = builder.start();
    try {
      String entries =
          "{\"hashicorp/other\":{\"ProtocolVersion\":6,\"Addr\":{\"Network\":\"unix\",\"String\":\"%s\"}}}"
              .formatted(running.inputReader(UTF_8).readLine().split("\\|")[3]);
      for (int run = 0; run < 2; run++) {
        try (Bench bench =
            new Bench(
                folder,
                ProviderSource.implied("other", ProviderSource.TERRAFORM_REGISTRY),
                Map.of("TF_REATTACH_PROVIDERS", entries),
                Log.OFF)) {
          assertThat(
                  bench
                      .providers
                      .start(bench.source)
                      .call("join", List.of(Value.of("-"), Value.of("a"))))
              .isEqualTo(Value.of("a"));
        }
      }
    } finally {
      running.destroyForcibly();
    }
  }
}
