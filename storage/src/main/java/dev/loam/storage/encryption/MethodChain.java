package dev.loam.storage.encryption;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.Bytes;
import dev.loam.storage.format.Envelope;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.store.Protection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** A method and its fallbacks. The first one writes, and each in turn may read. */
final class MethodChain implements Protection {
  private final String purpose;
  private final List<Block> methods = new ArrayList<>();
  private final Keyring keyring;

  /** If it is sure to be {@code written}, a key service that fails does so now, before any work. */
  MethodChain(EncryptionBlocks.Target target, Keyring keyring, boolean written) {
    this.keyring = keyring;
    purpose = target.block().type();
    for (EncryptionBlocks.Target each = target; each != null; each = each.fallback()) {
      Block method = keyring.declared().find(reference(each));
      if (target.enforced() && EncryptionBlocks.isUnencrypted(method)) {
        throw new DiagnosticException(
            Diagnostic.error(
                "Encryption is enforced",
                "The "
                    + purpose
                    + " block has enforced = true, so it cannot use "
                    + EncryptionBlocks.address(method)
                    + ".",
                keyring.declared().header()));
      }
      keyring.check(method, written && methods.isEmpty());
      methods.add(method);
    }
  }

  private static Traversal reference(EncryptionBlocks.Target target) {
    if (target.method() == null) {
      throw new DiagnosticException(
          Diagnostic.error(
              "No encryption method",
              "The "
                  + target.block().type()
                  + " block needs a \"method\", here or in TF_ENCRYPTION.",
              target.block().header()));
    }
    Traversal reference = Expressions.asTraversal(target.method());
    if (reference == null || !reference.root().equals("method") || reference.steps().size() != 2) {
      throw new DiagnosticException(
          Diagnostic.error(
              "Invalid encryption method",
              "\"method\" must be a plain reference, such as method.aes_gcm.main.",
              target.method().range()));
    }
    return reference;
  }

  @Override
  public boolean encrypts() {
    return !EncryptionBlocks.isUnencrypted(methods.getFirst());
  }

  @Override
  public void prepare() {
    keyring.prepare(methods.getFirst());
  }

  @Override
  public byte[] seal(byte[] content, Consumer<JsonGenerator> label) {
    if (!encrypts()) {
      return content;
    }
    try {
      Keyring.Sealer sealer = keyring.sealer(methods.getFirst());
      return new Envelope(sealer.meta(), Bytes.wrap(sealer.method().encrypt(content))).write(label);
    } catch (DiagnosticException e) {
      throw Excerpts.hide(e);
    }
  }

  @Override
  public byte[] open(byte[] stored, String what) {
    if (!Envelope.isOne(stored)) {
      if (methods.stream().noneMatch(EncryptionBlocks::isUnencrypted)) {
        throw new DiagnosticException(
            "Unencrypted data is refused",
            "%s is not encrypted, and the %s block asks for encryption. loam has left it as it is. If you trust it, declare method \"unencrypted\" \"migrate\" {} and add fallback { method = method.unencrypted.migrate } until it has been written again."
                .formatted(what, purpose));
      }
      return stored;
    }
    Envelope envelope;
    try {
      envelope = Envelope.read(stored);
    } catch (FormatException e) {
      throw new DiagnosticException(
          "Encrypted data is damaged",
          what + " cannot be used because " + e.getMessage() + ". loam has left it as it is.");
    }
    StringBuilder reasons = new StringBuilder();
    for (Block method : methods) {
      try {
        return keyring.opener(method, envelope.meta()).decrypt(envelope.data().array());
      } catch (DiagnosticException e) {
        reasons
            .append("\n  ")
            .append(EncryptionBlocks.address(method))
            .append(": ")
            .append(e.diagnostics().getFirst().detail());
      }
    }
    throw new DiagnosticException(
        "Decryption failed",
        what
            + " is encrypted, and no method of the "
            + purpose
            + " block opens it. loam has left it as it is."
            + reasons
            + "\n\nAfter a change of keys, keep the old method in a fallback block.");
  }
}
