package dev.loam.net.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.net.Loopback;
import dev.loam.net.NetworkException;
import dev.loam.net.Urls;
import dev.loam.net.http.Http;
import dev.loam.net.http.HttpReply;
import dev.loam.net.http.Retries;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each proxy here plays the server too, so nothing but the loopback is contacted. */
class RoutesTest {
  private static final String LOGIN = "Proxy-Authorization: Basic YW5uOnBAc3M=";
  private static final HeldCertificate SERVER = Loopback.certificate("far.test");
  private static final HeldCertificate PROXY = Loopback.certificate("127.0.0.1");

  private final Loopback loopback = new Loopback();
  @TempDir Path folder;

  @AfterEach
  void stop() throws IOException {
    loopback.close();
  }

  private HttpReply get(String url, String proxy) throws IOException {
    Files.writeString(folder.resolve("ca"), SERVER.certificatePem() + PROXY.certificatePem());
    return new Http(
            Loopback.surroundings(
                folder, "HTTP_PROXY", proxy, "HTTPS_PROXY", proxy, "SSL_CERT_FILE", "ca"))
        .with(Retries.NONE)
        .request("GET", Urls.parse(url))
        .send();
  }

  private Loopback.Conversation proxy() {
    return socket -> {
      String head = loopback.hear(socket);
      if (!head.contains(LOGIN)) {
        Loopback.say(socket, "407 Log in\r\nContent-Length: 0");
      } else if (head.startsWith("CONNECT")) {
        Loopback.say(socket, "200 OK");
        Loopback.secured(SERVER, loopback.answering("204 None")).hold(socket);
      } else {
        Loopback.say(socket, "204 None");
      }
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"http", "https"})
  void theProxyAloneGetsItsLogin(String scheme) throws IOException {
    int port = loopback.serve(scheme.equals("http") ? proxy() : Loopback.secured(PROXY, proxy()));
    String proxy = scheme + "://ann:p%40ss@127.0.0.1:" + port;

    assertThat(get("http://far.test/a", proxy).status()).isEqualTo(204);
    assertThat(get("https://far.test/b", proxy).status()).isEqualTo(204);
    assertThat(loopback.heard).hasSize(3);
    assertThat(loopback.heard.get(0)).startsWith("GET http://far.test/a ");
    assertThat(loopback.heard.get(1)).startsWith("CONNECT far.test:443 ");
    assertThat(loopback.heard.get(2)).startsWith("GET /b ").doesNotContain(LOGIN);
  }

  @Test
  void aProxysCertificateMustHaveItsName() throws IOException {
    int port = loopback.serve(Loopback.secured(SERVER, proxy()));
    assertThatThrownBy(() -> get("http://far.test", "https://ann:p%40ss@127.0.0.1:" + port))
        .isInstanceOfSatisfying(
            NetworkException.class,
            failure -> assertThat(failure.kind()).isEqualTo(NetworkException.Kind.UNTRUSTED));
    assertThat(loopback.heard).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"http", "https"})
  void aRefusedLoginNamesTheVariable(String scheme) throws IOException {
    String proxy = "ann:hunter2@127.0.0.1:" + loopback.serve(proxy());
    assertThatThrownBy(() -> get(scheme + "://far.test", proxy))
        .hasMessageContainingAll(
            scheme.toUpperCase(Locale.ROOT) + "_PROXY", "did not accept the login")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aSocksProxyGetsTheLoginAndTheName() throws IOException {
    int port =
        loopback.serve(socket -> {
          DataInputStream in = new DataInputStream(socket.getInputStream());
          in.readNBytes(in.readUnsignedShort() & 0xff);
          socket.getOutputStream().write(new byte[] {5, 2});
          String user = new String(in.readNBytes(in.readUnsignedShort() & 0xff), UTF_8);
          String password = new String(in.readNBytes(in.readUnsignedByte()), UTF_8);
          socket.getOutputStream().write(new byte[] {1, (byte) (password.equals("p@ss") ? 0 : 1)});
          in.readInt();
          String host = new String(in.readNBytes(in.readUnsignedByte()), UTF_8);
          loopback.heard.add(user + " " + host + ":" + in.readUnsignedShort());
          socket.getOutputStream().write(new byte[] {5, 0, 0, 1, 0, 0, 0, 0, 0, 0});
          Loopback.secured(SERVER, loopback.answering("204 None")).hold(socket);
        });

    assertThat(get("https://far.test", "socks5://ann:p%40ss@127.0.0.1:" + port).status())
        .isEqualTo(204);
    assertThat(loopback.heard.getFirst()).isEqualTo("ann far.test:443");
    assertThatThrownBy(() -> get("https://far.test", "socks5://ann:no@127.0.0.1:" + port))
        .hasMessageContaining("did not accept the login");
  }
}
