package dev.loam.plugins.grpc;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Runs a {@link Http2Session} on a socket. Callers write their own frames, and one thread reads.
 * The socket never blocks, so neither side can stall the other and an interrupt cannot close it.
 */
public final class Http2Channel implements RpcChannel {
  private final ReentrantLock lock = new ReentrantLock();
  private final Outbox outbox = new Outbox();
  private final Http2Session session = new Http2Session(outbox);
  private final SocketChannel socket;
  private final Selector selector;
  private final SelectionKey key;
  private boolean backedUp;
  private volatile boolean closed;

  private Http2Channel(SocketChannel socket) throws IOException {
    this.socket = socket;
    selector = Selector.open();
    key = socket.configureBlocking(false).register(selector, SelectionKey.OP_READ);
  }

  public static RpcChannel connect(SocketAddress address) throws IOException {
    SocketChannel socket = SocketChannel.open(address);
    if (address instanceof InetSocketAddress) {
      socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
    }
    Http2Channel channel = new Http2Channel(socket);
    channel.flush();
    Thread.ofPlatform().daemon().name("grpc").start(channel::run);
    return channel;
  }

  @Override
  public byte[] call(String path, byte[] request, String label) throws RpcException {
    GrpcCall exchange = new GrpcCall(path, request, label, null, true);
    submit(exchange);
    return exchange.await();
  }

  @Override
  public void subscribe(String path, byte[] request, Consumer<byte[]> listener) {
    submit(
        new GrpcCall(
            path,
            request,
            path,
            message -> {
              listener.accept(message);
              return true;
            },
            false));
  }

  @Override
  public void stream(String path, byte[] request, String label, Predicate<byte[]> reader)
      throws RpcException {
    GrpcCall exchange = new GrpcCall(path, request, label, reader, true);
    submit(exchange);
    exchange.await();
  }

  @Override
  public void close() {
    end("the connection was closed");
  }

  private void submit(GrpcCall exchange) {
    lock.lock();
    try {
      session.submit(exchange);
      flush();
    } finally {
      lock.unlock();
    }
  }

  private void flush() {
    if (closed) {
      return;
    }
    session.send();
    boolean left;
    try {
      left = !outbox.flush(socket);
    } catch (IOException e) {
      // Replies may still be waiting, so it is the reader that ends the connection.
      left = false;
    }
    if (left != backedUp) {
      backedUp = left;
      key.interestOps(SelectionKey.OP_READ | (left ? SelectionKey.OP_WRITE : 0));
      selector.wakeup();
    }
  }

  private void run() {
    ByteBuffer inbox = ByteBuffer.allocate(16 * Http2Frame.LARGEST_PAYLOAD);
    String reason = "the connection ended";
    try (socket;
        selector) {
      try {
        while (!closed && socket.read(inbox) >= 0) {
          handle(inbox.flip());
          inbox.compact();
          selector.select(_ -> {});
        }
      } catch (IOException e) {
        reason += ": " + e.getMessage();
      } catch (RuntimeException e) {
        reason = "the server sent a malformed HTTP/2 frame";
      } finally {
        end(reason);
      }
    } catch (IOException e) {
      // Every call has its outcome already, so a failure to close concerns nobody.
    }
  }

  private void handle(ByteBuffer inbox) throws IOException {
    lock.lock();
    try {
      for (Http2Frame frame = Http2Frame.next(inbox);
          frame != null;
          frame = Http2Frame.next(inbox)) {
        session.receive(frame);
      }
      flush();
    } finally {
      lock.unlock();
    }
  }

  private void end(String reason) {
    lock.lock();
    try {
      if (!closed) {
        closed = true;
        session.end(reason);
        selector.wakeup();
      }
    } finally {
      lock.unlock();
    }
  }
}
