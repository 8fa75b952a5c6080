package dev.loam.net.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.net.Loopback;
import dev.loam.net.NetworkException;
import dev.loam.net.NetworkException.Kind;
import dev.loam.net.Surroundings;
import dev.loam.net.Urls;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import okhttp3.HttpUrl;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(30)
class ExchangeTest {
  private static final Retries QUICK = new Retries(2, Duration.ZERO, Duration.ZERO);
  private static final Retries SLOW = new Retries(99, Duration.ofHours(1), Duration.ofHours(1));

  private final Loopback loopback = new Loopback();
  private Surroundings surroundings = Loopback.surroundings(Path.of("."));

  @AfterEach
  void stop() throws IOException {
    loopback.close();
  }

  private Exchange request(String method, Loopback.Conversation server) throws IOException {
    return new Http(surroundings).with(QUICK).request(method, url(loopback.serve(server)));
  }

  private static HttpUrl url(int port) throws IOException {
    return Urls.parse("http://ann:hunter2@127.0.0.1:" + port + "/a b?token=hunter2");
  }

  private static void assertFails(Kind kind, ThrowingCallable request) {
    assertThatThrownBy(request)
        .hasMessageNotContaining("hunter2")
        .isInstanceOfSatisfying(
            NetworkException.class, failure -> assertThat(failure.kind()).isEqualTo(kind));
  }

  @ParameterizedTest
  @CsvSource({"429, 3", "500, 3", "503, 3", "501, 1", "404, 1", "200, 1"})
  void onlyPassingFailuresAreRetried(int status, int tries) throws IOException {
    assertThat(request("GET", loopback.answering(status + " X")).send().status()).isEqualTo(status);
    assertThat(loopback.heard)
        .hasSize(tries)
        .allSatisfy(head -> assertThat(head).contains("/a%20b?", "Basic YW5uOmh1bnRlcjI="));
  }

  @Test
  void eachFailureHasItsKind() throws IOException {
    assertFails(Kind.DROPPED, () -> request("GET", loopback::hear).send());
    assertThat(loopback.heard).hasSize(3);
    assertFails(Kind.STATUS, () -> request("GET", loopback.answering("423 X")).send().bytes());
    assertFails(
        Kind.UNUSABLE, () -> request("GET", loopback::hear).header("A", "hunter2\nB: c").send());
    int silent = loopback.serve(socket -> socket.getInputStream().readAllBytes());
    Http hasty = new Http(surroundings).with(Retries.NONE).withPatience(Duration.ofMillis(200));
    assertFails(Kind.TIMEOUT, () -> hasty.request("GET", url(silent)).send());
    Exchange late = request("GET", loopback::hear);
    loopback.close();
    assertFails(Kind.NO_CONNECTION, late::send);
  }

  @Test
  void anAnswerPastTheLimitIsRefusedUnread() {
    assertThatThrownBy(() ->
            request(
                    "GET",
                    socket -> {
                      loopback.hear(socket);
                      Loopback.say(socket, "200 OK\r\nContent-Length: 2000000");
                    })
                .atMost(1 << 20)
                .send())
        .hasMessageContaining("larger than 1 MiB");
  }

  @Test
  void credentialsStayWithTheirServer() throws IOException {
    int other = loopback.serve(loopback.answering("204 X"));
    String moved = " X\r\nLocation: http://127.0.0.1:" + other + "/b";
    request("PUT", loopback.answering(307 + moved)).header("X-Token", "t").header("A", "b").send();
    assertThat(loopback.heard.getLast())
        .contains("PUT /b", "A: b")
        .doesNotContain("Authorization", "X-Token");
    assertFails(Kind.UNUSABLE, () -> request("POST", loopback.answering(302 + moved)).send());
    assertFails(
        Kind.UNUSABLE, () -> request("GET", loopback.answering("302 X\r\nLocation: /")).send());
  }

  @Test
  void anObjectsNameKeepsItsDots() throws IOException {
    HttpUrl bucket = Urls.parse("http://127.0.0.1:" + loopback.serve(loopback.answering("200 X")));
    new Http(surroundings).request("GET", Urls.below(bucket, "./a/../b c*~")).send();
    assertThat(loopback.heard.getFirst()).startsWith("GET /./a/../b%20c%2A~ ");
  }

  private Loopback.Conversation interrupting(Loopback.Conversation then) {
    return socket -> {
      surroundings.cancellation().request();
      then.hold(socket);
    };
  }

  @Test
  void anInterruptEndsARequest() throws IOException {
    Exchange request =
        request("PUT", interrupting(socket -> socket.getInputStream().readAllBytes()));
    assertFails(Kind.INTERRUPTED, request.retrying(SLOW)::send);
  }

  @Test
  void anInterruptEndsThePauseThatAServerAskedFor() throws IOException {
    Exchange request =
        request(
            "GET",
            socket -> {
              loopback.answering("429 X\r\nRetry-After: 60").hold(socket);
              Thread.sleep(300);
              surroundings.cancellation().request();
            });
    assertFails(
        Kind.INTERRUPTED,
        request.retrying(new Retries(9, Duration.ZERO, Duration.ofHours(1)))::send);
    assertThat(loopback.heard).hasSize(1);
  }

  @Test
  void whileWindingUpARequestHasTwoMoreTries() throws IOException {
    surroundings = Loopback.surroundings(Surroundings.OnInterrupt.WIND_UP, Path.of("."));
    Exchange request = request("PUT", interrupting(loopback.answering("503 X")));
    assertThat(request.retrying(SLOW).send().status()).isEqualTo(503);
    assertThat(loopback.heard).hasSize(3);
  }

  @Test
  void whileWindingUpAStuckReadIsCut() throws IOException {
    surroundings = Loopback.surroundings(Surroundings.OnInterrupt.WIND_UP, Path.of("."));
    Exchange request =
        request("GET", interrupting(socket -> socket.getInputStream().readAllBytes()));
    assertFails(Kind.INTERRUPTED, request::send);
  }
}
