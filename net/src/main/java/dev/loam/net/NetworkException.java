package dev.loam.net;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A request that failed. The message names the address, without its login or query. */
public final class NetworkException extends IOException {
  private static final long serialVersionUID = 1;

  public enum Kind {
    /** The name of the host, or of its proxy, has no address. */
    UNRESOLVED,
    NO_CONNECTION,
    /** The connection ended before the answer did. */
    DROPPED,
    TIMEOUT,
    /** One side did not accept the other's certificate, or its kind of TLS. */
    UNTRUSTED,
    /** A proxy answered, and would not let the request through. */
    PROXY,
    /** The server answered with a status that is no success. */
    STATUS,
    /** The request cannot be sent as it is, or its answer cannot be used. */
    UNUSABLE,
    INTERRUPTED;

    /** Whether another try might end otherwise. */
    public boolean isPassing() {
      return switch (this) {
        case UNRESOLVED, NO_CONNECTION, DROPPED, TIMEOUT -> true;
        case UNTRUSTED, PROXY, STATUS, UNUSABLE, INTERRUPTED -> false;
      };
    }
  }

  private final Kind kind;
  private final int status;

  public NetworkException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
    status = 0;
  }

  public NetworkException(int status, String message) {
    super(message);
    kind = Kind.STATUS;
    this.status = status;
  }

  public Kind kind() {
    return kind;
  }

  /** Zero unless the kind is {@link Kind#STATUS}. */
  public int status() {
    return status;
  }
}
