package dev.loam.plugins.grpc;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One call: the request still to be sent, and the reply so far. The connection's lock guards it.
 */
final class GrpcCall {
  static final int LARGEST_MESSAGE = 256 << 20;
  private static final int PREFIX_SIZE = 5;

  final String path;
  final String label;
  final ByteBuffer unsent;
  int stream;
  long sendWindow;
  int unacknowledged;

  private final @Nullable Predicate<byte[]> listener;
  private final boolean awaited;
  private final CompletableFuture<byte[]> outcome = new CompletableFuture<>();
  private final ByteBuffer prefix = ByteBuffer.allocate(PREFIX_SIZE);
  private @Nullable ByteBuffer message;
  private byte @Nullable [] reply;

  GrpcCall(
      String path,
      byte[] request,
      String label,
      @Nullable Predicate<byte[]> listener,
      boolean awaited) {
    this.awaited = awaited;
    this.path = path;
    this.label = label;
    this.listener = listener;
    unsent =
        ByteBuffer.allocate(PREFIX_SIZE + request.length)
            .put((byte) 0)
            .putInt(request.length)
            .put(request)
            .flip();
  }

  boolean isAwaited() {
    return awaited;
  }

  /** Whether the listener wants no more. */
  boolean isAbandoned() {
    return outcome.isDone();
  }

  /** Takes the next bytes of the reply, and returns false if they make it unreadable. */
  boolean receive(ByteBuffer data) {
    while (data.hasRemaining() && !isAbandoned()) {
      ByteBuffer current = message;
      if (current == null) {
        fill(prefix, data);
        if (prefix.hasRemaining()) {
          break;
        }
        int length = prefix.getInt(1);
        if (prefix.get(0) != 0 || length < 0 || length > LARGEST_MESSAGE) {
          return false;
        }
        prefix.clear();
        current = ByteBuffer.allocate(length);
      }
      fill(current, data);
      message = current.hasRemaining() ? current : null;
      if (message == null) {
        reply = current.array();
        if (listener != null) {
          deliver(listener, reply);
        }
      }
    }
    return true;
  }

  /** What the listener throws is its caller's to hear, and no fault of the connection. */
  private void deliver(Predicate<byte[]> reader, byte[] whole) {
    try {
      if (!reader.test(whole)) {
        outcome.complete(whole);
      }
    } catch (RuntimeException e) {
      outcome.completeExceptionally(e);
    }
  }

  private static void fill(ByteBuffer target, ByteBuffer source) {
    int count = Math.min(target.remaining(), source.remaining());
    source.get(target.array(), target.arrayOffset() + target.position(), count);
    target.position(target.position() + count);
  }

  void finish(Headers.Status status) {
    switch (status.code()) {
      case "0" -> {
        if (listener == null ? reply == null : message != null || prefix.position() > 0) {
          fail(new RpcException(RpcException.Kind.FAILED, "the reply was missing or cut short"));
        } else {
          outcome.complete(reply == null ? new byte[0] : reply);
        }
      }
      case "12" -> fail(new RpcException(RpcException.Kind.UNIMPLEMENTED, status.message()));
      case "" -> fail(new RpcException(RpcException.Kind.FAILED, "the reply had no gRPC status"));
      default ->
          fail(
              new RpcException(
                  RpcException.Kind.FAILED,
                  status.message() + " (gRPC status " + status.code() + ")"));
    }
  }

  void fail(RpcException failure) {
    outcome.completeExceptionally(failure);
  }

  byte[] await() throws RpcException {
    try {
      return outcome.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof RpcException failure) {
        throw failure;
      }
      throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
    }
  }
}
