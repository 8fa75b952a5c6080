package dev.loam.plugins.grpc;

import java.util.function.Consumer;
import java.util.function.Predicate;

/** A connection to one gRPC server, which many threads may use at once. */
public interface RpcChannel extends AutoCloseable {
  /**
   * Sends one message and waits for one in reply. An interrupt does not end the wait.
   *
   * @param label what to call this in {@link RpcException#inFlight()} if the connection is lost
   */
  byte[] call(String path, byte[] request, String label) throws RpcException;

  /**
   * Sends one message, and waits until the replies end or the reader returns false. The reader runs
   * on the connection's own thread, so a slow one holds the server back, and it must make no call
   * itself.
   */
  void stream(String path, byte[] request, String label, Predicate<byte[]> reader)
      throws RpcException;

  /** Sends one message and returns. Each reply goes to the listener, which must not block. */
  void subscribe(String path, byte[] request, Consumer<byte[]> listener);

  /** Fails the calls in flight. */
  @Override
  void close();
}
