package dev.loam.plugins.protocol;

/** Where a provider's calls go. Failures are thrown as {@link Provider} describes. */
public interface Endpoint {
  /** The provider and its version, for messages. */
  String name();

  WireSchema schema();

  /** {@code subject} is the resource type or function concerned, or empty. */
  byte[] call(Method method, String subject, byte[] request);

  void stop();

  void close();
}
