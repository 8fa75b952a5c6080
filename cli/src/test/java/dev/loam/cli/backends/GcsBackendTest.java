package dev.loam.cli.backends;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import dev.loam.cli.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class GcsBackendTest extends BackendContract {
  private final GcsServer server = new GcsServer();
  private String url;

  GcsBackendTest() {
    super("gcs");
  }

  @Override
  void startServer() throws IOException {
    int port = servers.serve(server);
    url = "http://127.0.0.1:" + port;
    environment.putAll(
        Map.of(
            "GOOGLE_OAUTH_ACCESS_TOKEN",
            server.token,
            "GCE_METADATA_HOST",
            "127.0.0.1:" + port,
            "GOOGLE_ENCRYPTION_KEY",
            Base64.getEncoder().encodeToString(new byte[32])));
  }

  @Override
  String settings() {
    return "bucket = \"states\"\nprefix = \"team/%s/\"\nstorage_custom_endpoint = \"%s/storage/v1/\""
        .formatted(state, url);
  }

  @Test
  void withoutLeaveToWriteItTheEvidenceStaysInTheFolder() throws Exception {
    server.forbidden = name -> name.endsWith("evidence");
    try {
      Sandbox sandbox = ours();
      assertThat(sandbox.loam("apply", "-auto-approve", "-var", "size=2").folded())
          .doesNotContain("Warning");
      assertThat(sandbox.loam("why", "terraform_data.a[1]").folded())
          .contains("Root cause: var.size");
      assertThat(ours().loam("why", "terraform_data.a[1]").folded()).contains("cannot tell");
    } finally {
      server.forbidden = _ -> false;
    }
  }

  @Test
  void withoutLeaveToWriteTheJournalSnapshotsAreFrequent() throws Exception {
    server.forbidden = name -> name.contains("loam-journal");
    try (ExecutorService threads = Executors.newSingleThreadExecutor()) {
      Sandbox ours =
          ours()
              .write(
                  "slow.tf",
                  "resource \"terraform_data\" \"slow\" {\n"
                      + "provisioner \"local-exec\" { command = \"for i in $(seq 150); do [ -e go ]"
                      + " && exit; sleep 0.1; done; false\" }\n"
                      + "}");
      Future<Sandbox.Result> apply = threads.submit(() -> ours.loam("apply", "-auto-approve"));
      Sandbox elsewhere = ours();
      Servers.await(
          () -> apply.isDone() || elsewhere.loam("state", "pull").out().contains("terraform_data"));
      ours.write("go", "");
      assertThat(apply.get().folded())
          .containsOnlyOnce("The journal cannot be stored")
          .contains("2 added");
    } finally {
      server.forbidden = _ -> false;
    }
  }

  @Test
  void aServiceAccountSignsIn() throws Exception {
    servers.run("openssl", "genpkey", "-algorithm", "RSA", "-out", "account.pem");
    Sandbox ours = checkout(settings(), THINGS);
    ours.environment.put(
        "GOOGLE_CREDENTIALS", "{\"type\": \"service_account\", \"private_key\": \"hunter2\"}");
    ours.environment.remove("GOOGLE_OAUTH_ACCESS_TOKEN");
    assertThat(failure(ours, "init")).contains("whole JSON key").doesNotContain("hunter2");
    ours.environment.put(
        "GOOGLE_CREDENTIALS",
        "{\"type\": \"service_account\", \"client_id\": \"1\", \"client_email\": \"a@example.test\", \"private_key_id\": \"1\", \"private_key\": \"%s\", \"token_uri\": \"%s/token\"}"
            .formatted(
                Files.readString(servers.folder.resolve("account.pem")).replace("\n", "\\n"), url));
    // Whatever else the library might ask of Google ends on this machine.
    ours.environment.put("HTTPS_PROXY", url);
    ours.loam("init");
    ours.loam("apply", "-auto-approve");
  }

  @Test
  void anotherUniverseHasItsOwnEndpoint() throws Exception {
    int secure =
        servers.serve(new HttpsConfigurator(servers.certify("DNS:storage.universe.test")), server);
    Sandbox ours =
        checkout(
            "bucket = \"states\"\nprefix = \"team/%s\"\nuniverse_domain = \"universe.test\""
                .formatted(state),
            THINGS);
    ours.environment.put("HTTPS_PROXY", "http://127.0.0.1:" + servers.tunnelTo(secure));
    ours.environment.put("SSL_CERT_FILE", servers.folder.resolve("certificate.pem").toString());
    ours.loam("init");
    ours.loam("apply", "-auto-approve");
    ours().loam("plan", "-detailed-exitcode");
  }
}
