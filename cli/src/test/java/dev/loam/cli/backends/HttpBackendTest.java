package dev.loam.cli.backends;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import dev.loam.cli.Sandbox;
import dev.loam.storage.store.LockInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import okhttp3.Credentials;
import org.junit.jupiter.api.Test;

class HttpBackendTest extends BackendContract {
  private final Map<String, byte[]> states = new HashMap<>();
  private final Map<String, byte[]> locks = new HashMap<>();
  private final AtomicInteger failingWrites = new AtomicInteger();
  private int port;

  HttpBackendTest() {
    super("http");
  }

  @Override
  void startServer() throws IOException {
    port = servers.serve(this::handle);
    environment.put("TF_HTTP_PASSWORD", "pässword");
  }

  private synchronized void handle(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    byte[] body = exchange.getRequestBody().readAllBytes();
    byte[] lock = locks.get(path);
    String holder = LockInfo.fromJson(lock).id();
    byte[] reply = new byte[0];
    int status = 200;
    if (!Credentials.basic("me", "pässword", UTF_8)
        .equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      status = 401;
    } else if (exchange.getRequestMethod().equals("GET")) {
      reply = states.getOrDefault(path, reply);
      status = reply.length == 0 ? 404 : 200;
    } else if (exchange.getRequestMethod().equals("LOCK") && lock == null) {
      locks.put(path, body);
    } else if (exchange.getRequestMethod().equals("UNLOCK")
        && (body.length == 0 || lock == null || LockInfo.fromJson(body).id().equals(holder))) {
      locks.remove(path);
    } else if (exchange.getRequestMethod().equals("POST")
        && (lock == null || ("ID=" + holder).equals(exchange.getRequestURI().getQuery()))) {
      if (failingWrites.getAndDecrement() > 0) {
        status = 503;
      } else {
        states.put(path, body);
      }
    } else {
      status = 423;
      reply = lock;
    }
    Servers.answer(exchange, status, reply);
  }

  @Override
  String settings() {
    return "address = \"%1$s\"\nlock_address = \"%1$s\"\nunlock_address = \"%1$s\"\nusername = \"me\"\nretry_wait_min = 0"
        .formatted("http://127.0.0.1:" + port + "/" + state);
  }

  @Test
  void headersAreSent() throws Exception {
    String login =
        "headers = { authorization = \"" + Credentials.basic("me", "pässword", UTF_8) + "\" }";
    Sandbox sandbox = checkout(settings().replace("username = \"me\"", login), THINGS);
    sandbox.loam("init");
    sandbox.loam("apply", "-auto-approve");
    assertThat(failure(checkout(settings() + "\n" + login, THINGS), "init"))
        .contains("which loam sets itself");
  }

  @Override
  boolean hasWorkspaces() {
    return false;
  }

  @Test
  void passingErrorsAreRetriedAndLastingOnesLoseNothing() throws IOException {
    Sandbox ours = ours();
    failingWrites.set(2);
    ours.loam("apply", "-auto-approve");
    failingWrites.set(Integer.MAX_VALUE);
    assertThat(failure(ours, "apply", "-auto-approve", "-var", "size=2"))
        .contains("status 503", "The state was not saved", "loam state push errored.tfstate");
    failingWrites.set(0);
    assertThat(ours.loam("output").folded()).contains("size = \"2\"");
    assertThat(ours.loam("plan", "-detailed-exitcode", "-var", "size=2").folded())
        .contains("Recovered");
    assertThat(ours().loam("state", "list").out().lines()).hasSize(2);
  }

  @Test
  void aRefusedStateIsKeptEncryptedAndPushedFromAnywhere() throws Exception {
    Sandbox lost = encrypting(FIXED_KEY);
    lost.loam("apply", "-auto-approve");
    failingWrites.set(Integer.MAX_VALUE);
    failure(lost, "apply", "-auto-approve", "-var", "size=2");
    failingWrites.set(0);
    String errored = lost.shell("cat errored.tfstate", "").expect(0).out();
    assertThat(errored).contains("encrypted_data").doesNotContain("terraform_data");

    Sandbox other = encrypting(FIXED_KEY).write("errored.tfstate", errored);
    other.loam("state", "push", "errored.tfstate");
    other.loam("plan", "-detailed-exitcode", "-var", "size=2");
    assertThat(lost.loam("plan", "-detailed-exitcode", "-var", "size=2").folded())
        .doesNotContain("may exist");
  }

  @Test
  void finishedWorkOutlastsTheFolder() throws Exception {
    Sandbox lost =
        ours()
            .write(
                "stop.tf",
                """
                resource "terraform_data" "b" {
                  provisioner "local-exec" { command = "kill -9 $PPID" }
                  depends_on = [terraform_data.a]
                }
                """);
    lost.shell("exec loam apply -auto-approve -var size=30", "").expect(137);
    assertThat(ours().loam("state", "list").out().lines())
        .filteredOn(line -> line.startsWith("terraform_data.a"))
        .hasSize(30);
  }

  @Test
  void aWrongPasswordIsNamedAndNotShown() throws IOException {
    Sandbox ours =
        checkout("address = \"http://me:hunter2@127.0.0.1:" + port + "/x?token=hunter2\"", THINGS);
    ours.loam(List.of("init"), "");
    assertThat(failure(ours, "plan"))
        .contains("credentials are missing or wrong")
        .doesNotContain("hunter2");
  }

  @Test
  void certificatesAreCheckedInBothDirections() throws Exception {
    SSLContext context = servers.certify("IP:127.0.0.1");
    int secure =
        servers.serve(
            new HttpsConfigurator(context) {
              @Override
              public void configure(HttpsParameters parameters) {
                SSLParameters demands = context.getDefaultSSLParameters();
                demands.setNeedClientAuth(true);
                parameters.setSSLParameters(demands);
              }
            },
            this::handle);
    Sandbox ours =
        checkout(
            settings().replace("http://127.0.0.1:" + port, "https://127.0.0.1:" + secure), THINGS);
    String certificate = Files.readString(servers.folder.resolve("certificate.pem"));
    ours.environment.put("TF_HTTP_CLIENT_CERTIFICATE_PEM", certificate);
    assertThat(failure(ours, "init")).contains("must be given together");
    ours.environment.put(
        "TF_HTTP_CLIENT_PRIVATE_KEY_PEM", Files.readString(servers.folder.resolve("key.pem")));
    ours.loam(List.of("init"), "");
    assertThat(failure(ours, "plan")).contains("certificate is not trusted");
    ours.environment.put("TF_HTTP_CLIENT_CA_CERTIFICATE_PEM", certificate);
    ours.loam("apply", "-auto-approve");
  }

  @Test
  void theEnvironmentAddsToTheSystemsAuthorities() throws Exception {
    int secure =
        servers.serve(new HttpsConfigurator(servers.certify("IP:127.0.0.1")), this::handle);
    Sandbox ours =
        checkout(
            settings().replace("http://127.0.0.1:" + port, "https://127.0.0.1:" + secure), THINGS);
    ours.write("authorities/ours.pem", Files.readString(servers.folder.resolve("certificate.pem")))
        .write("authorities/README", "No certificate.");
    ours.environment.put("SSL_CERT_DIR", "authorities");
    ours.loam("init");
    ours.loam("apply", "-auto-approve");
  }

  @Test
  void anAddressIsTakenAsPeopleWriteIt() throws Exception {
    String address = "http://me:pässword@state_1.test/my app1";
    Sandbox ours = checkout("address = \"" + address + "\"", THINGS);
    ours.environment.put("HTTP_PROXY", "127.0.0.1:" + port);
    ours.loam("init");
    ours.loam("apply", "-auto-approve");
    assertThat(states).containsKey("/my app1");
  }
}
