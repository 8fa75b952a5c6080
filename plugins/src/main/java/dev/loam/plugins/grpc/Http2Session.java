package dev.loam.plugins.grpc;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.plugins.grpc.RpcException.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** The client's side of RFC 9113: frames in, frames out, and no I/O. It is not thread-safe. */
final class Http2Session {
  private static final int DEFAULT_WINDOW = 65_535;
  private static final int RECEIVE_WINDOW = 1 << 30;
  private static final int ENABLE_PUSH = 2;
  private static final int MAX_CONCURRENT_STREAMS = 3;
  private static final int INITIAL_WINDOW_SIZE = 4;
  private static final int REFUSED_STREAM = 7;
  private static final int CANCEL = 8;

  private final Outbox outbox;
  private final Headers headers = new Headers();
  private final Map<String, byte[]> requestHeaders = new HashMap<>();
  private final Queue<GrpcCall> waiting = new ArrayDeque<>();
  private final Map<Integer, GrpcCall> open = new LinkedHashMap<>();

  /** Open streams with more to send, and room in their own window. */
  private final SequencedSet<GrpcCall> sendable = new LinkedHashSet<>();

  private int nextStream = 1;
  private long sendWindow = DEFAULT_WINDOW;
  private long initialWindow = DEFAULT_WINDOW;

  /** One call may go ahead of the server's settings, whatever limit they bring. */
  private long streamLimit = 1;

  private boolean settled;
  private int unacknowledged;
  private @Nullable Http2Frame unfinishedHeaders;
  private @Nullable String refusal;

  Http2Session(Outbox outbox) {
    this.outbox = outbox;
    outbox
        .frame(Http2Frame.SETTINGS, 0, 0, 12)
        .putShort((short) ENABLE_PUSH)
        .putInt(0)
        .putShort((short) INITIAL_WINDOW_SIZE)
        .putInt(RECEIVE_WINDOW);
    widen(0, RECEIVE_WINDOW - DEFAULT_WINDOW);
  }

  void submit(GrpcCall exchange) {
    if (refusal == null) {
      waiting.add(exchange);
    } else {
      exchange.fail(new RpcException(Kind.NOT_SENT, refusal));
    }
  }

  /** Puts all that the server's limits allow into the outbox. */
  void send() {
    while (!waiting.isEmpty() && open.size() < streamLimit) {
      GrpcCall exchange = waiting.remove();
      exchange.stream = nextStream;
      exchange.sendWindow = initialWindow;
      nextStream += 2;
      open.put(exchange.stream, exchange);
      sendable.add(exchange);
      byte[] block = requestHeaders.computeIfAbsent(exchange.path, Headers::request);
      outbox
          .frame(Http2Frame.HEADERS, Http2Frame.END_HEADERS, exchange.stream, block.length)
          .put(block);
      if (nextStream < 0) {
        refuse("the connection has run out of stream numbers");
      }
    }
    while (sendWindow > 0 && !sendable.isEmpty()) {
      GrpcCall exchange = sendable.getFirst();
      ByteBuffer unsent = exchange.unsent;
      int count =
          (int)
              Math.min(
                  Math.min(sendWindow, exchange.sendWindow),
                  Math.min(unsent.remaining(), Http2Frame.LARGEST_PAYLOAD));
      if (count > 0) {
        outbox
            .frame(
                Http2Frame.DATA,
                count == unsent.remaining() ? Http2Frame.END_STREAM : 0,
                exchange.stream,
                count)
            .put(unsent.array(), unsent.arrayOffset() + unsent.position(), count);
        unsent.position(unsent.position() + count);
        sendWindow -= count;
        exchange.sendWindow -= count;
      } else {
        sendable.removeFirst();
      }
    }
  }

  void receive(Http2Frame frame) throws IOException {
    boolean continues = unfinishedHeaders != null && unfinishedHeaders.stream() == frame.stream();
    if (frame.type() == Http2Frame.CONTINUATION ? !continues : unfinishedHeaders != null) {
      throw new IOException("the server mixed a header block with other frames");
    }
    ByteBuffer payload = frame.payload();
    switch (frame.type()) {
      case Http2Frame.DATA -> data(frame);
      case Http2Frame.HEADERS -> headers(frame, frame, frame.content());
      case Http2Frame.CONTINUATION -> headers(requireNonNull(unfinishedHeaders), frame, payload);
      case Http2Frame.RST_STREAM -> reset(frame.stream(), payload.getInt());
      case Http2Frame.SETTINGS -> {
        if (!frame.has(Http2Frame.ACK)) {
          settings(payload);
        }
      }
      case Http2Frame.PING -> {
        long token = payload.getLong();
        if (!frame.has(Http2Frame.ACK)) {
          outbox.frame(Http2Frame.PING, Http2Frame.ACK, 0, 8).putLong(token);
        }
      }
      case Http2Frame.GOAWAY -> goAway(payload.getInt() & Integer.MAX_VALUE);
      case Http2Frame.WINDOW_UPDATE ->
          windowUpdate(frame.stream(), payload.getInt() & Integer.MAX_VALUE);
      case Http2Frame.PUSH_PROMISE ->
          throw new IOException("the server pushed a stream, which was turned off");
      default -> {} // priorities and extensions are to be ignored
    }
  }

  /** Fails every call, now and later. */
  void end(String reason) {
    refuse(reason);
    List<String> labels =
        open.values().stream().filter(GrpcCall::isAwaited).map(exchange -> exchange.label).toList();
    open.values()
        .forEach(exchange -> exchange.fail(new RpcException(Kind.CONNECTION_LOST, reason, labels)));
    open.clear();
    sendable.clear();
  }

  private void data(Http2Frame frame) {
    int size = frame.payload().limit();
    unacknowledged = acknowledge(0, unacknowledged + size);
    GrpcCall exchange = open.get(frame.stream());
    if (exchange == null) {
      return;
    }
    if (!exchange.receive(frame.content())) {
      outbox.frame(Http2Frame.RST_STREAM, 0, exchange.stream, 4).putInt(CANCEL);
      forget(exchange)
          .fail(
              new RpcException(
                  Kind.FAILED,
                  "the reply is compressed, or larger than "
                      + (GrpcCall.LARGEST_MESSAGE >> 20)
                      + " MiB"));
    } else if (exchange.isAbandoned()) {
      outbox.frame(Http2Frame.RST_STREAM, 0, exchange.stream, 4).putInt(CANCEL);
      forget(exchange);
    } else if (frame.has(Http2Frame.END_STREAM)) {
      finish(exchange, new Headers.Status("", ""));
    } else {
      exchange.unacknowledged = acknowledge(exchange.stream, exchange.unacknowledged + size);
    }
  }

  /**
   * Gives received bytes back to a window once they are half of it, and returns those still owed.
   */
  private int acknowledge(int stream, int owed) {
    if (owed < RECEIVE_WINDOW / 2) {
      return owed;
    }
    widen(stream, owed);
    return 0;
  }

  private void widen(int stream, int increment) {
    outbox.frame(Http2Frame.WINDOW_UPDATE, 0, stream, 4).putInt(increment);
  }

  private void headers(Http2Frame first, Http2Frame latest, ByteBuffer fragment)
      throws IOException {
    headers.add(fragment);
    unfinishedHeaders = latest.has(Http2Frame.END_HEADERS) ? null : first;
    if (unfinishedHeaders == null) {
      Headers.Status status = headers.finish();
      GrpcCall exchange = open.get(first.stream());
      if (exchange != null && first.has(Http2Frame.END_STREAM)) {
        finish(exchange, status);
      }
    }
  }

  private void finish(GrpcCall exchange, Headers.Status status) {
    if (exchange.unsent.hasRemaining()) {
      outbox.frame(Http2Frame.RST_STREAM, 0, exchange.stream, 4).putInt(CANCEL);
    }
    forget(exchange).finish(status);
  }

  private void reset(int stream, int code) {
    GrpcCall exchange = open.get(stream);
    if (exchange != null) {
      forget(exchange)
          .fail(
              new RpcException(
                  code == REFUSED_STREAM ? Kind.NOT_SENT : Kind.FAILED,
                  "the call was reset with HTTP/2 error " + code));
    }
  }

  private void settings(ByteBuffer payload) {
    if (!settled) {
      settled = true;
      streamLimit = Long.MAX_VALUE;
    }
    while (payload.hasRemaining()) {
      int name = payload.getShort();
      long value = Integer.toUnsignedLong(payload.getInt());
      if (name == MAX_CONCURRENT_STREAMS) {
        streamLimit = value;
      } else if (name == INITIAL_WINDOW_SIZE) {
        long change = value - initialWindow;
        initialWindow = value;
        open.values().forEach(exchange -> credit(exchange, change));
      }
    }
    outbox.frame(Http2Frame.SETTINGS, Http2Frame.ACK, 0, 0);
  }

  private void windowUpdate(int stream, int increment) {
    GrpcCall exchange = open.get(stream);
    if (stream == 0) {
      sendWindow += increment;
    } else if (exchange != null) {
      credit(exchange, increment);
    }
  }

  private void credit(GrpcCall exchange, long change) {
    exchange.sendWindow += change;
    if (exchange.unsent.hasRemaining()) {
      sendable.add(exchange);
    }
  }

  private void goAway(int lastHandled) {
    String reason = "the server is shutting down";
    refuse(reason);
    for (GrpcCall exchange : List.copyOf(open.values())) {
      if (exchange.stream > lastHandled) {
        forget(exchange).fail(new RpcException(Kind.NOT_SENT, reason));
      }
    }
  }

  private void refuse(String reason) {
    refusal = requireNonNullElse(refusal, reason);
    while (!waiting.isEmpty()) {
      submit(waiting.remove());
    }
  }

  private GrpcCall forget(GrpcCall exchange) {
    open.remove(exchange.stream);
    sendable.remove(exchange);
    return exchange;
  }
}
