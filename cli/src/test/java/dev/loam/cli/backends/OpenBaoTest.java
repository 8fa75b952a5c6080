package dev.loam.cli.backends;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import dev.loam.cli.Sandbox;
import dev.loam.hcl.format.Literals;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a transit engine written from the API's documentation, which OpenTofu accepts too. */
class OpenBaoTest {
  private final Map<String, String> keys = new ConcurrentHashMap<>();
  private final Random random = new Random(1);

  private void answer(HttpExchange exchange) throws IOException {
    Value request = ValueJson.decodeImplied(exchange.getRequestBody().readAllBytes());
    if (!"a token".equals(exchange.getRequestHeaders().getFirst("X-Vault-Token"))) {
      Servers.answer(exchange, 403, "{\"errors\":[\"permission denied\"]}".getBytes(UTF_8));
      return;
    }
    String wrapped = "vault:v1:" + keys.size();
    switch (exchange.getRequestURI().getPath()) {
      case "/v1/team/transit/datakey/plaintext/states" -> {
        byte[] key = new byte[Integer.parseInt(Literals.write(request.attribute("bits"))) / 8];
        random.nextBytes(key);
        keys.put(wrapped, Base64.getEncoder().encodeToString(key));
      }
      case "/v1/team/transit/decrypt/states" ->
          wrapped = request.attribute("ciphertext").asString();
      default -> throw new IOException("no such route");
    }
    Servers.answer(
        exchange,
        200,
        "{\"data\":{\"plaintext\":\"%s\",\"ciphertext\":\"%s\"}}"
            .formatted(keys.get(wrapped), wrapped)
            .getBytes(UTF_8));
  }

  @Test
  void eachToolUnwrapsTheOthersKeys(@TempDir Path folder) throws Exception {
    try (Servers servers = new Servers(folder)) {
      Sandbox sandbox = new Sandbox(folder).write("main.tf", BackendFixture.THINGS);
      sandbox.environment.put("BAO_ADDR", "http://127.0.0.1:" + servers.serve(this::answer));
      sandbox.environment.put("BAO_TOKEN", "a token");
      sandbox.environment.put(
          "TF_ENCRYPTION",
          """
          key_provider "openbao" "k" {
            key_name            = "states"
            key_length          = 16
            transit_engine_path = "/team/transit"
          }
          method "aes_gcm" "m" { keys = key_provider.openbao.k }
          state { method = method.aes_gcm.m }
          """);
      sandbox.loam("apply", "-auto-approve", "-var", "size=0");
      assertThat(keys).as("one key for the journal and the state").hasSize(1);
      BackendFixture.takeTurnsWithOpenTofu(sandbox);
      sandbox.environment.put("BAO_TOKEN", "expired token");
      assertThat(BackendFixture.failure(sandbox, "plan"))
          .contains("permission denied")
          .doesNotContain("expired token");
    }
  }
}
