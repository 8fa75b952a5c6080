package dev.loam.cli.backends;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.cli.Sandbox;
import dev.loam.cli.TestTools;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.process.UserStreams;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.run.project.BackendChoice;
import dev.loam.storage.Backends;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.BackendType;
import dev.loam.storage.store.Protection;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * A backend's server, and checkouts that use it with either tool. Each test has a state of its own.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BackendFixture {
  static final String THINGS =
      """
      variable "size" { default = 1 }
      resource "terraform_data" "a" { count = var.size }
      output "size" { value = var.size }
      """;

  Servers servers;
  final Map<String, String> environment = new HashMap<>();
  String state;
  final String type;
  private int tests;

  BackendFixture(String type) {
    this.type = type;
  }

  abstract void startServer() throws Exception;

  /** The body of the backend block for {@link #state}. */
  abstract String settings();

  boolean hasWorkspaces() {
    return true;
  }

  @BeforeAll
  void start(@TempDir Path folder) throws Exception {
    servers = new Servers(folder);
    startServer();
  }

  @AfterAll
  void stop() {
    servers.close();
  }

  @BeforeEach
  void nameState() {
    state = "state" + ++tests;
  }

  Sandbox checkout(String settings, String resources) throws IOException {
    Sandbox sandbox = new Sandbox(Files.createTempDirectory(servers.folder, "checkout"));
    sandbox.environment.putAll(environment);
    return sandbox
        .write("main.tf", resources)
        .write("backend.tf", "terraform {\nbackend \"%s\" {\n%s\n}\n}\n".formatted(type, settings));
  }

  Sandbox ours() throws IOException {
    Sandbox sandbox = checkout(settings(), THINGS);
    sandbox.loam("init");
    return sandbox;
  }

  Sandbox theirs() throws Exception {
    TestTools.need("terraform");
    Sandbox sandbox = checkout(settings(), THINGS);
    terraform(sandbox, "init", 0);
    return sandbox;
  }

  static Sandbox.Result terraform(Sandbox sandbox, String words, int status) throws Exception {
    return sandbox.shell("terraform " + words, "").expect(status);
  }

  static String failure(Sandbox sandbox, String... words) {
    return sandbox.loam(List.of(words), "").expect(1).folded();
  }

  Backend backend(Sandbox sandbox) {
    Diagnostics diagnostics = new Diagnostics();
    Value settings =
        Evaluator.evaluate(
            Hcl.parseExpression(
                new SourceFile("settings", "{\n" + settings() + "\n}"), diagnostics),
            Scope.CONSTANT,
            diagnostics);
    diagnostics.throwIfErrors();
    return Backends.named(type)
        .configure(
            BackendChoice.of(type, settings.entries()).settings(),
            new BackendType.Context(
                sandbox.folder,
                sandbox.folder.resolve(".terraform"),
                sandbox.environment,
                Log.OFF,
                new Secrets(),
                new Cancellation(),
                UserStreams.NOBODY,
                Protection.NONE));
  }

  /** No PBKDF2, which is slow and has cases of its own. */
  static final String FIXED_KEY =
      """
      key_provider "external" "k" { command = ["sh", "key.sh"] }
      method "aes_gcm" "m" { keys = key_provider.external.k }
      state { method = method.aes_gcm.m }
      """;

  Sandbox encrypting(String encryption) throws IOException {
    Sandbox sandbox =
        checkout(settings(), THINGS)
            .write(
                "key.sh",
                """
                echo '{"magic":"OpenTofu-External-Key-Provider","version":1}'
                cat >/dev/null
                key=\\"${KEY:-MDEyMzQ1Njc4OWFiY2RlZg==}\\"
                echo "{\\"keys\\":{\\"encryption_key\\":$key,\\"decryption_key\\":$key}}"
                """);
    sandbox.environment.put("TF_ENCRYPTION", encryption);
    sandbox.loam("init");
    return sandbox;
  }

  /** In one folder, so that loam also reads OpenTofu's record of the backend. */
  static void takeTurnsWithOpenTofu(Sandbox sandbox) throws Exception {
    TestTools.need("tofu");
    sandbox.loam("apply", "-auto-approve");
    assertThat(
            sandbox
                .shell("tofu init -reconfigure && tofu apply -auto-approve -var size=2", "")
                .expect(0)
                .out())
        .contains("1 added");
    sandbox.loam("plan", "-detailed-exitcode", "-var", "size=2");
  }

  void applyEightAtOnce() throws Exception {
    List<Callable<Sandbox.Result>> applies = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      Sandbox sandbox = ours();
      String target = "-target=terraform_data.a[" + i + "]";
      applies.add(() ->
          sandbox.loam("apply", "-auto-approve", "-lock-timeout=2m", "-var", "size=8", target));
    }
    try (ExecutorService threads = Executors.newFixedThreadPool(applies.size())) {
      for (Future<Sandbox.Result> result : threads.invokeAll(applies)) {
        assertThat(result.get().out()).contains("1 added");
      }
    }
    assertThat(ours().loam("state", "list").out().lines()).hasSize(8);
  }
}
