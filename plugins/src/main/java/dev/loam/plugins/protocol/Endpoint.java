package dev.loam.plugins.protocol;

import java.util.function.Predicate;

/** Where a provider's calls go. Failures are thrown as {@link Provider} describes. */
public interface Endpoint {
  /** The provider and its version, for messages. */
  String name();

  WireSchema schema();

  /** {@code subject} is the resource type or function concerned, or empty. */
  byte[] call(ProtocolCall method, String subject, byte[] request);

  /** For a call with many replies, which go to the reader until it returns false. */
  void stream(ProtocolCall method, String subject, byte[] request, Predicate<byte[]> reader);

  void stop();

  void close();
}
