package dev.loam.storage.store;

import dev.loam.model.state.Snapshot;
import dev.loam.storage.format.Envelope;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** How a state or a plan is encrypted, if it is. Failures are {@link DiagnosticException}s. */
@SuppressWarnings("ClassInitializationDeadlock") // Unprotected is made only by this interface.
public interface Protection {
  /** Stores content as it is, and refuses what is encrypted. */
  Protection NONE = new Unprotected();

  /** Whether {@link #seal} changes anything. */
  boolean encrypts();

  /** Says that something will be sealed, so that a slow key can be made meanwhile. */
  default void prepare() {}

  /** The bytes to store. {@code label} writes the members that stay readable in an envelope. */
  byte[] seal(byte[] content, Consumer<JsonGenerator> label);

  /** The content of stored bytes. {@code what} names them, and starts a sentence. */
  byte[] open(byte[] stored, String what);

  /** {@code content} is the snapshot as a state file. */
  default byte[] seal(byte[] content, Snapshot snapshot) {
    return seal(
        content,
        out ->
            out.writeNumberProperty("serial", snapshot.serial())
                .writeStringProperty("lineage", snapshot.lineage()));
  }

  /** Whether storing these bytes again would put them under another key, or under none. */
  default boolean wouldRenew(byte[] stored) {
    return encrypts() || Envelope.isOne(stored);
  }
}
