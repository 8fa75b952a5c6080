package dev.loam.cli.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.cli.Sandbox;
import dev.loam.storage.store.LockInfo;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What tools search for is there, and unbroken even on a narrow terminal. */
class PhrasesTest extends RegistryFixture {
  @BeforeEach
  void narrow() {
    sandbox.environment.put("COLUMNS", "30");
    sandbox.environment.put("TF_REGISTRY_DISCOVERY_RETRY", "0");
    sandbox.environment.put("TF_REGISTRY_CLIENT_TIMEOUT", "1");
  }

  private String errors() {
    return sandbox.loam(List.of("init", "-no-color"), "").expect(1).err();
  }

  private ServerSocket registryAt(String scheme) throws IOException {
    ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
    configure(
        sandbox,
        "host \"%s\" { services = { \"providers.v1\" = \"%s://127.0.0.1:%d/\" } }"
            .formatted(registry.host, scheme, server.getLocalPort()));
    return server;
  }

  @Test
  void aRegistryThatIsBusy() {
    registry.header("/p/acme/thing/versions", 423, "A", "b");
    assertThat(errors())
        .containsSubsequence(
            "Failed to query available provider packages",
            "could not query provider registry for",
            "423 Locked");
  }

  @Test
  void aRegistryThatIsSilent() throws IOException {
    try (var _ = registryAt("http")) {
      assertThat(errors()).contains("Client.Timeout exceeded while awaiting headers");
    }
    try (var _ = registryAt("https")) {
      assertThat(errors()).contains("net/http: TLS handshake timeout");
    }
  }

  @Test
  void aRegistryThatHangsUp() throws IOException {
    try (ServerSocket server = registryAt("http")) {
      Thread.startVirtualThread(() -> {
        while (!server.isClosed()) {
          try (Socket client = server.accept()) {
            client.getInputStream().read();
            client.setSoLinger(true, 0);
          } catch (IOException e) {
            // The test has ended.
          }
        }
      });
      assertThat(errors()).containsSubsequence("provider", "tcp", "read: connection reset by peer");
    }
  }

  @Test
  void aPlanOfOutputsAlone() throws IOException {
    Sandbox folder = new Sandbox(Files.createDirectories(temporary.resolve("plans")));
    folder.environment.put("COLUMNS", "30");
    folder.write("main.tf", "output \"a\" { value = 1 }");
    assertThat(folder.loam("plan", "-no-color").out())
        .containsSubsequence("You can apply this plan", "without changing any real infrastructure");
  }

  @Test
  void aVariableWithoutAValue() throws IOException {
    sandbox.write("main.tf", "variable \"size\" {}");
    assertThat(failure("plan", "-input=false"))
        .contains(
            "Error: No value for required variable",
            "The root module input variable \"size\" is not set, and has no default");
  }

  @Test
  void aLockHasItsSixFields() {
    assertThat(LockInfo.create("OperationTypePlan", "a/b").describe())
        .matches(
            """
            Lock Info:
             +ID: .+
             +Path: +a/b
             +Operation: .+
             +Who: .+
             +Version: .+
             +Created: .+\
            """);
  }
}
