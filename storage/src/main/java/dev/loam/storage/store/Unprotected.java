package dev.loam.storage.store;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.storage.format.Envelope;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** The protection of a configuration that asks for none. */
record Unprotected() implements Protection {
  @Override
  public boolean encrypts() {
    return false;
  }

  @Override
  public byte[] seal(byte[] content, Consumer<JsonGenerator> label) {
    return content;
  }

  @Override
  public byte[] open(byte[] stored, String what) {
    if (Envelope.isOne(stored)) {
      throw new DiagnosticException(
          "No key for encrypted data",
          what
              + " is encrypted, and no method is configured for it. loam has left it as it is."
              + " Restore the encryption block, or set TF_ENCRYPTION.");
    }
    return stored;
  }
}
