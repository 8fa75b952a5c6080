package dev.loam.cli.backends;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import dev.loam.cli.Sandbox;
import dev.loam.cli.TestTools;
import dev.loam.cloud.azure.SharedKey;
import dev.loam.storage.store.LockInfo;
import dev.loam.storage.store.StateStore;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLContext;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Against Azurite. The backend has no setting for an endpoint, so a metadata host names a made-up
 * cloud, and a proxy leads that cloud's storage to the emulator.
 */
class AzureBackendTest extends BackendContract {
  private static final String KEY = Base64.getEncoder().encodeToString(new byte[64]);
  private SSLContext tls;
  private int metadata;
  private String more;

  AzureBackendTest() {
    super("azurerm");
  }

  @Override
  void startServer() throws Exception {
    Path azurite = TestTools.need("azurite").resolve("node_modules/.bin/azurite-blob");
    tls = servers.certify("IP:127.0.0.1,DNS:team.blob.cloud.test");
    int port = TestTools.freePort();
    servers.launch(
        port,
        Map.of("AZURITE_ACCOUNTS", "team:" + KEY),
        azurite,
        "--blobHost",
        "127.0.0.1",
        "--blobPort",
        port,
        "--cert",
        "certificate.pem",
        "--key",
        "key.pem",
        "--inMemoryPersistence",
        "--skipApiVersionCheck",
        "--disableTelemetry");
    HttpUrl container = HttpUrl.get("https://127.0.0.1:" + port + "/team/states?restype=container");
    Map<String, String> headers =
        new TreeMap<>(
            Map.of("x-ms-version", "2021-08-06", "x-ms-date", "Mon, 01 Jan 2024 00:00:00 GMT"));
    HttpRequest.Builder create =
        HttpRequest.newBuilder(container.uri())
            .PUT(HttpRequest.BodyPublishers.noBody())
            .header(
                "Authorization",
                new SharedKey("team", new byte[64]).authorization("PUT", container, headers, 0));
    headers.forEach(create::header);
    try (HttpClient client = HttpClient.newBuilder().sslContext(tls).build()) {
      assertThat(client.send(create.build(), HttpResponse.BodyHandlers.discarding()).statusCode())
          .isEqualTo(201);
    }
    metadata =
        servers.serve(
            new HttpsConfigurator(tls),
            exchange -> {
              String path = exchange.getRequestURI().getPath();
              String self = "https://127.0.0.1:" + metadata;
              boolean signedIn =
                  "Bearer fake-token"
                      .equals(exchange.getRequestHeaders().getFirst("Authorization"));
              boolean knowsSecret =
                  new String(exchange.getRequestBody().readAllBytes(), UTF_8)
                      .matches(".*client_(secret|assertion)=fake-secret.*");
              String json =
                  switch (path.substring(path.lastIndexOf('/'))) {
                    case "/endpoints" ->
                        """
                        {"name": "Test", "resourceManager": "SELF", "microsoftGraphResourceId": "SELF", "suffixes": {"storage": "cloud.test", "keyVaultDns": "vault.test"},
                         "authentication": {"loginEndpoint": "SELF", "audiences": ["SELF"], "tenant": "common", "identityProvider": "AAD"}}
                        """
                            .replace("SELF", self);
                    case "/token" ->
                        knowsSecret
                            ? "{\"access_token\": \"fake-token\", \"expires_in\": 3600,"
                                + " \"token_type\": \"Bearer\"}"
                            : "";
                    case "/listKeys" ->
                        signedIn
                            ? "{\"keys\": [{\"keyName\": \"key1\", \"value\": \"" + KEY + "\"}]}"
                            : "";
                    default -> "";
                  };
              exchange.getResponseHeaders().add("Content-Type", "application/json");
              Servers.answer(exchange, json.isEmpty() ? 400 : 200, json.getBytes(UTF_8));
            });
    environment.putAll(
        Map.of(
            "ARM_ACCESS_KEY",
            KEY,
            "ARM_USE_CLI",
            "false",
            "HTTPS_PROXY",
            "http://127.0.0.1:" + servers.tunnelTo(port),
            "SSL_CERT_FILE",
            servers.folder.resolve("certificate.pem").toString()));
  }

  @Override
  String settings() {
    return "storage_account_name = \"team\"\ncontainer_name = \"states\"\nkey = \"team/%s\"\nmetadata_host = \"127.0.0.1:%d\"\n%s"
        .formatted(state, metadata, more);
  }

  @BeforeEach
  void addNoSettings() {
    more = "";
  }

  @Test
  void aServicePrincipalLooksUpTheKey() throws IOException {
    for (String login :
        List.of(
            "client_secret = \"fake-secret\"", "use_oidc = true\noidc_token = \"fake-secret\"")) {
      Sandbox ours =
          checkout(
              settings()
                  + "\n"
                  + "snapshot = true\n"
                  + "resource_group_name = \"g\"\n"
                  + "subscription_id = \"s\"\n"
                  + "tenant_id = \"t\"\n"
                  + "client_id = \"c\"\n"
                  + login,
              THINGS);
      ours.environment.remove("ARM_ACCESS_KEY");
      ours.loam("init");
      ours.loam("apply", "-auto-approve");
    }
  }

  @Test
  @Timeout(40)
  void aSilentServerIsAskedAgainAndALeaseIsGivenBackWhateverElseFails() throws IOException {
    AtomicBoolean silent = new AtomicBoolean(true);
    List<String> leases = new CopyOnWriteArrayList<>();
    int port =
        servers.serve(
            new HttpsConfigurator(tls),
            exchange -> {
              if (silent.getAndSet(false)) {
                return;
              }
              String action = exchange.getRequestHeaders().getFirst("x-ms-lease-action");
              if (action != null) {
                leases.add(action);
                exchange.getResponseHeaders().add("x-ms-lease-id", "any");
              }
              boolean describing = "comp=metadata".equals(exchange.getRequestURI().getQuery());
              Servers.answer(
                  exchange, describing ? 400 : "acquire".equals(action) ? 201 : 200, new byte[0]);
            });
    more = "timeout_seconds = 1";
    Sandbox ours = checkout(settings(), THINGS);
    ours.environment.put("HTTPS_PROXY", "http://127.0.0.1:" + servers.tunnelTo(port));

    StateStore store = backend(ours).open("default");
    assertThatThrownBy(() -> store.tryLock(LockInfo.create("test", "")))
        .hasMessageContaining("status 400");
    assertThatThrownBy(store::close).hasMessageContaining("status 400");
    assertThat(leases).containsSubsequence("acquire", "release");
  }
}
