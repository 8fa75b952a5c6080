package dev.loam.storage.encryption;

import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.Bytes;
import dev.loam.storage.store.BackendType;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One evaluation of a method, in which {@code key_provider.TYPE.NAME} has the key that is needed.
 */
final class KeyScope implements Scope {
  enum Need {
    /** Only the settings are checked, so any key of the right length will do. */
    SETTINGS,
    /** A new key, unless making one takes long and cannot fail. */
    SERVICES,
    /** As for the settings, but a slow key is started on another thread. */
    HEAD_START,
    NEW_KEY,
    STORED_KEY
  }

  /** What all evaluations of a run share. {@code outer} reports into {@code diagnostics}. */
  record Shared(
      EncryptionBlocks declared,
      Scope outer,
      KeyCache keys,
      BackendType.Context context,
      Diagnostics diagnostics) {}

  private final EncryptionBlocks declared;
  private final Scope outer;
  private final KeyCache keys;
  private final BlockReader reader;
  private final Need need;
  private final NameMap<Bytes> stored;
  private final Map<String, Bytes> written = new HashMap<>();
  private final Map<String, String> owners = new HashMap<>();
  private final Set<String> underWay = new HashSet<>();

  /** {@code stored} is the {@code meta} of the envelope to open, if there is one. */
  KeyScope(Shared shared, Need need, NameMap<Bytes> stored) {
    declared = shared.declared();
    outer = shared.outer();
    keys = shared.keys();
    this.need = need;
    this.stored = stored;
    reader =
        new BlockReader(
            this,
            need == Need.STORED_KEY ? "decryption_key" : "encryption_key",
            shared.context(),
            shared.diagnostics());
  }

  EncryptionMethod method(Block block) {
    return reader.method(block);
  }

  /** What has to be stored to find the new keys again. */
  NameMap<Bytes> written() {
    return NameMap.copyOf(written);
  }

  @Override
  public @Nullable Binding resolve(Traversal reference) {
    if (!reference.root().equals("key_provider")) {
      return outer.resolve(reference);
    }
    Block block = declared.find(reference);
    String address = EncryptionBlocks.address(block);
    if (!underWay.add(address)) {
      throw new DiagnosticException(
          Diagnostic.error(
              "Key providers in a cycle", address + " needs its own key.", reference.range()));
    }
    KeyProvider provider = reader.provider(block);
    String label = reader.label(block);
    if (owners.putIfAbsent(label, address) instanceof String other && !other.equals(address)) {
      throw new DiagnosticException(
          Diagnostic.error(
              "Duplicate metadata alias",
              other + " is already stored as \"" + label + "\".",
              block.header()));
    }
    Value key = Octets.value(BlockReader.at(block, () -> fetch(provider, address, label)));
    underWay.remove(address);
    return new Binding(Value.object(Map.of("encryption_key", key, "decryption_key", key)), 2);
  }

  private byte[] fetch(KeyProvider provider, String address, String label) {
    if (need == Need.STORED_KEY) {
      return keys.stored(provider, address, label, stored);
    }
    if (need == Need.HEAD_START && provider instanceof Pbkdf2 slow && !slow.isChained()) {
      keys.start(slow, address);
    }
    if (need == Need.NEW_KEY || (need == Need.SERVICES && !(provider instanceof Pbkdf2))) {
      KeyProvider.Key key = keys.fresh(provider, address);
      written.put(label, Bytes.wrap(key.meta()));
      return key.bytes();
    }
    return new byte[provider.keyLength()];
  }

  @Override
  public @Nullable Function function(String name) {
    return outer.function(name);
  }

  @Override
  public Collection<String> functionNames() {
    return outer.functionNames();
  }

  @Override
  public boolean hidesValues() {
    return true;
  }
}
