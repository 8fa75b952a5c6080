package dev.loam.plugins.grpc;

import java.util.List;

/** A call that ended without a reply. */
public final class RpcException extends Exception {
  private static final long serialVersionUID = 1;

  /** How far the call got. */
  public enum Kind {
    /** The server has certainly not acted on it. */
    NOT_SENT,
    /** The server has no such method. */
    UNIMPLEMENTED,
    /** The server ended this call with an error. */
    FAILED,
    /** The connection ended after the call was sent. */
    CONNECTION_LOST
  }

  private final Kind kind;
  private final transient List<String> inFlight;

  RpcException(Kind kind, String message, List<String> inFlight) {
    super(message, null, false, false);
    this.kind = kind;
    this.inFlight = inFlight;
  }

  RpcException(Kind kind, String message) {
    this(kind, message, List.of());
  }

  public Kind kind() {
    return kind;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  /** The labels of all the calls that were lost with the connection. */
  public List<String> inFlight() {
    return inFlight;
  }
}
