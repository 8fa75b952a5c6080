package dev.loam.cli.backends;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import dev.loam.cli.Sandbox;
import dev.loam.net.Document;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Against a Cloud KMS and a Key Vault written from their APIs' documentation, to which a proxy
 * leads every host. Both wrap a key by inverting its bits.
 */
class CloudKeysTest {
  private static final String GOOGLE_KEY = "projects/p/locations/global/keyRings/r/cryptoKeys/k";

  /**
   * OpenTofu reaches Cloud KMS by gRPC, which this server lacks. Version 1.11.5 wrote this state.
   */
  private static final String FROM_OPENTOFU =
      """
      {"serial":1,"lineage":"5246fd1a-de85-59be-a801-31452adfa4b3","meta":{"key_provider.gcp_kms.k\
      ":"eyJjaXBoZXJ0ZXh0IjoiYjlHcEoyZzhONjZ6eWhnZFdkUzN1UT09In0="},"encrypted_data":"smOfVdBlA4aK\
      WJFWCAvSb4g/YH1o8aJm/oaTnvrKBCkIjVbI1ZgAn94zXX6kbXjgXQOpLXlIwpTFuWxePyEk2+KwRtIKpKVr6bezUOuO\
      ggoPDufGlvWGKFrRbRjvZsedECx9IKbC+6jqgm4AoizyxgnD779Ujg6EagAmOmUdIOWmRHPBT8L8viOkTH3FxavrnAid\
      tqlEEPMbFvIMHMN6eJacF/q1GgUqn2PHN/FwVVBGMUjG6+V9If4sqItnnIy1i4W34GbR61S3BIXFfpB8G7Uz1AmLQnFe\
      RaK1o54yOd/3vQd4/m0cyA2Pk89cOazA6ZG5CRdlXPuhqYhUVQK4/KUo8hjBGOhEtPtyLppskobId4KvbQstFzsqm9P+\
      kIn5fMGFGkRuOBqEk0SakXzh8cTxjG5zU110paJAbfXpCKVrETozlCM+eevrP5JEK8YRzKTdsFMhd9TRDW40qBfG0mgA\
      niX4TxUpXj9Sg+jJPR5iWp8SeQuAzZiMay75i/Wi8VJbWaM7W/kL9v3XriJgaai2VPE/GrgH47nQYMGS1zW1BPTyVWlu\
      /9YlgagZYX99qMA8g0uSC2r5z35lGYYC9ZV4iNtxzpIn94HqeQnW7CWGIfv4VU7BDdMlB2M=","encryption_versio\
      n":"v0"}
      """;

  private Servers servers;
  private Sandbox sandbox;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    servers = new Servers(folder);
    int port =
        servers.serve(
            new HttpsConfigurator(
                servers.certify(
                    "DNS:cloudkms.googleapis.com,DNS:keys.vault.test,DNS:login.microsoftonline.com")),
            CloudKeysTest::answer);
    int proxy = servers.tunnelTo(port);
    sandbox = new Sandbox(folder).write("main.tf", BackendFixture.THINGS);
    sandbox.environment.putAll(
        Map.of(
            "HTTPS_PROXY",
            "http://127.0.0.1:" + proxy,
            "SSL_CERT_FILE",
            folder.resolve("certificate.pem").toString(),
            "GOOGLE_OAUTH_ACCESS_TOKEN",
            "fake-token",
            "ARM_TENANT_ID",
            "t"));
  }

  @AfterEach
  void stop() {
    servers.close();
  }

  private static void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    byte[] body = exchange.getRequestBody().readAllBytes();
    String json;
    if (!path.matches("/(keys|v1)/.*")) {
      json = signIn(path, new String(body, UTF_8));
    } else if ("Bearer fake-token".equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      json = wrap(path, Document.parse(body, "the request"));
    } else {
      exchange
          .getResponseHeaders()
          .add(
              "WWW-Authenticate",
              "Bearer authorization=\"https://login.microsoftonline.com/t\","
                  + " resource=\"https://vault.test\"");
      Servers.answer(exchange, 401, new byte[0]);
      return;
    }
    exchange.getResponseHeaders().add("Content-Type", "application/json");
    Servers.answer(exchange, json.isEmpty() ? 400 : 200, json.getBytes(UTF_8));
  }

  /** Every other document that a client asks of Entra ID says where its endpoints are. */
  private static String signIn(String path, String form) {
    if (path.endsWith("/token")) {
      return form.contains("client_secret=fake-secret")
              && form.contains("%2F%2Fvault.test%2F.default")
          ? "{\"access_token\": \"fake-token\", \"expires_in\": 3600, \"token_type\": \"Bearer\"}"
          : "";
    }
    return """
    {"tenant_discovery_endpoint": "SELF/v2.0/.well-known/openid-configuration", "issuer": "SELF/v2.0",
     "token_endpoint": "SELF/oauth2/v2.0/token", "authorization_endpoint": "SELF/oauth2/v2.0/authorize"}
    """
        .replace("SELF", "https://login.microsoftonline.com/t");
  }

  private static String wrap(String path, Document request) {
    boolean symmetric = request.text("alg").equals("A192GCM");
    String parts =
        "{\"kid\": \"https://keys.vault.test/keys/k/v1\", \"value\": \"%s\""
            .formatted(
                invert(
                    request.text("value"),
                    Base64.getUrlDecoder(),
                    Base64.getUrlEncoder().withoutPadding()));
    return switch (path) {
      case "/v1/" + GOOGLE_KEY + ":encrypt" ->
          "{\"ciphertext\": \"%s\"}"
              .formatted(
                  invert(request.text("plaintext"), Base64.getDecoder(), Base64.getEncoder()));
      case "/v1/" + GOOGLE_KEY + ":decrypt" ->
          "{\"plaintext\": \"%s\"}"
              .formatted(
                  invert(request.text("ciphertext"), Base64.getDecoder(), Base64.getEncoder()));
      case "/keys/k/encrypt" -> parts + (symmetric ? ", \"iv\": \"-_-_\", \"tag\": \"_w\"}" : "}");
      case "/keys/k/v1/decrypt" ->
          (request.text("iv") + request.text("tag")).equals(symmetric ? "-_-__w" : "")
              ? parts + "}"
              : "";
      default -> "";
    };
  }

  private static String invert(String text, Base64.Decoder decoder, Base64.Encoder encoder) {
    byte[] bytes = decoder.decode(text);
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) ~bytes[i];
    }
    return encoder.encodeToString(bytes);
  }

  private void use(String type, String settings) {
    sandbox.environment.put(
        "TF_ENCRYPTION",
        """
        key_provider "%s" "k" {
          key_length = 16
          %s
        }
        method "aes_gcm" "m" { keys = key_provider.%1$s.k }
        state { method = method.aes_gcm.m }
        """
            .formatted(type, settings));
  }

  @Test
  void cloudKmsUnwrapsOpenTofusKeyAndOurs() throws IOException {
    use("gcp_kms", "kms_encryption_key = \"" + GOOGLE_KEY + "\"");
    sandbox.write("terraform.tfstate", FROM_OPENTOFU);

    assertThat(sandbox.loam("apply", "-auto-approve", "-var", "size=2").out()).contains("1 added");
    assertThat(Files.readString(sandbox.folder.resolve("terraform.tfstate")))
        .contains("key_provider.gcp_kms.k")
        .doesNotContain("terraform_data");
    sandbox.loam("plan", "-detailed-exitcode", "-var", "size=2");
    sandbox.environment.put("GOOGLE_OAUTH_ACCESS_TOKEN", "expired-token");
    assertThat(BackendFixture.failure(sandbox, "plan"))
        .contains("Cloud KMS", "credentials are missing or wrong")
        .doesNotContain("expired-token");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "symmetric = true\nsymmetric_key_size = 192"})
  void eachToolUnwrapsTheOthersKeysInAVault(String kind) throws Exception {
    String settings =
        """
        vault_uri      = "https://keys.vault.test/"
        vault_key_name = "k"
        client_id      = "c"
        client_secret  = "fake-secret"
        use_cli        = false
        """;
    use("azure_vault", settings + kind);
    BackendFixture.takeTurnsWithOpenTofu(sandbox);

    use("azure_vault", settings.replace("fake-secret", "wrong-secret") + kind);
    assertThat(BackendFixture.failure(sandbox, "plan"))
        .contains("Cannot sign in to Azure")
        .doesNotContain("wrong-secret");
  }
}
