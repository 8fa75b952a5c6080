package dev.loam.plugins.grpc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.twitter.hpack.Encoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The frames that real servers seldom send. */
class Http2SessionTest {
  private final Http2Session session = new Http2Session(new Outbox());

  @BeforeEach
  void settle() throws IOException {
    receive(Http2Frame.SETTINGS, 0, 0, new byte[0]);
  }

  private void receive(int type, int flags, int stream, byte[] payload) throws IOException {
    session.receive(new Http2Frame(type, flags, stream, ByteBuffer.wrap(payload)));
    session.send();
  }

  private GrpcCall call(int size) {
    GrpcCall exchange = new GrpcCall("/a/b", new byte[size], "call of " + size, null, true);
    session.submit(exchange);
    session.send();
    return exchange;
  }

  private static byte[] number(int value) {
    return ByteBuffer.allocate(4).putInt(value).array();
  }

  private static byte[] setting(int name, int value) {
    return ByteBuffer.allocate(6).putShort((short) name).putInt(value).array();
  }

  private static byte[] status(String code) throws IOException {
    ByteArrayOutputStream block = new ByteArrayOutputStream();
    new Encoder(4096)
        .encodeHeader(block, "grpc-status".getBytes(UTF_8), code.getBytes(UTF_8), false);
    return block.toByteArray();
  }

  private static void assertFails(GrpcCall exchange, RpcException.Kind kind) {
    assertThatThrownBy(exchange::await)
        .isInstanceOfSatisfying(RpcException.class, e -> assertThat(e.kind()).isEqualTo(kind));
  }

  @Test
  void joinsPaddedDataAndContinuedHeaders() throws Exception {
    GrpcCall exchange = call(1);
    receive(Http2Frame.DATA, Http2Frame.PADDED, 1, new byte[] {2, 0, 0, 0, 9, 9});
    receive(Http2Frame.DATA, 0, 1, new byte[] {0, 2, 7, 8});
    byte[] block = status("0");
    receive(Http2Frame.HEADERS, Http2Frame.END_STREAM, 1, Arrays.copyOf(block, 3));
    receive(
        Http2Frame.CONTINUATION,
        Http2Frame.END_HEADERS,
        1,
        Arrays.copyOfRange(block, 3, block.length));
    assertThat(exchange.await()).containsExactly(7, 8);
  }

  @Test
  void refusesAReplyThatIsCutShortOrTooLarge() throws IOException {
    GrpcCall cut = call(1);
    GrpcCall large = call(2);
    receive(Http2Frame.DATA, 0, 1, new byte[] {0, 0, 0, 0, 2, 7});
    receive(Http2Frame.HEADERS, Http2Frame.END_STREAM | Http2Frame.END_HEADERS, 1, status("0"));
    receive(Http2Frame.DATA, 0, 3, new byte[] {0, 127, 0, 0, 0});
    assertFails(cut, RpcException.Kind.FAILED);
    assertFails(large, RpcException.Kind.FAILED);
  }

  @Test
  void sendsNoMoreThanBothWindowsAllow() throws IOException {
    GrpcCall exchange = call(100_000);
    assertThat(exchange.unsent.position()).isEqualTo(65_535);
    receive(Http2Frame.SETTINGS, 0, 0, setting(4, 65_525));
    receive(Http2Frame.WINDOW_UPDATE, 0, 0, number(100));
    receive(Http2Frame.WINDOW_UPDATE, 0, 1, number(15));
    assertThat(exchange.unsent.position()).isEqualTo(65_540);
    receive(Http2Frame.WINDOW_UPDATE, 0, 1, number(1000));
    assertThat(exchange.unsent.position()).isEqualTo(65_635);
  }

  @Test
  void knowsWhichCallsTheServerNeverSaw() throws IOException {
    receive(Http2Frame.SETTINGS, 0, 0, setting(3, 4));
    GrpcCall refused = call(1);
    GrpcCall reset = call(2);
    GrpcCall accepted = call(3);
    GrpcCall late = call(4);
    GrpcCall waiting = call(5);
    receive(Http2Frame.GOAWAY, 0, 0, ByteBuffer.allocate(8).putInt(5).array());
    receive(Http2Frame.RST_STREAM, 0, 1, number(7));
    receive(Http2Frame.RST_STREAM, 0, 3, number(2));
    session.end("gone");
    List.of(refused, late, waiting, call(6))
        .forEach(exchange -> assertFails(exchange, RpcException.Kind.NOT_SENT));
    assertFails(reset, RpcException.Kind.FAILED);
    assertThatThrownBy(accepted::await)
        .isInstanceOfSatisfying(
            RpcException.class, e -> assertThat(e.inFlight()).containsExactly("call of 3"));
  }
}
