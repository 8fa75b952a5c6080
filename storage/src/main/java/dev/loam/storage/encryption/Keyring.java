package dev.loam.storage.encryption;

import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Block;
import dev.loam.model.Bytes;
import dev.loam.storage.encryption.KeyScope.Need;
import dev.loam.storage.store.BackendType;
import dev.loam.values.NameMap;
import java.util.HashMap;
import java.util.Map;

/** Gives each method with its key, and evaluates it only once for each key. */
final class Keyring {
  /** A method with a new key, and what has to be stored to find that key again. */
  record Sealer(EncryptionMethod method, NameMap<Bytes> meta) {}

  private record Stored(String address, NameMap<Bytes> meta) {}

  private final KeyScope.Shared shared;
  private final Map<String, Sealer> sealers = new HashMap<>();
  private final Map<Stored, EncryptionMethod> openers = new HashMap<>();

  /** {@code outer} reports into {@code diagnostics}. */
  Keyring(
      EncryptionBlocks declared,
      Scope outer,
      BackendType.Context context,
      Diagnostics diagnostics) {
    shared = new KeyScope.Shared(declared, outer, new KeyCache(), context, diagnostics);
  }

  EncryptionBlocks declared() {
    return shared.declared();
  }

  synchronized void check(Block method, boolean askServices) {
    new KeyScope(shared, askServices ? Need.SERVICES : Need.SETTINGS, NameMap.of()).method(method);
  }

  synchronized void prepare(Block method) {
    new KeyScope(shared, Need.HEAD_START, NameMap.of()).method(method);
  }

  synchronized Sealer sealer(Block method) {
    return sealers.computeIfAbsent(
        EncryptionBlocks.address(method),
        _ -> {
          KeyScope scope = new KeyScope(shared, Need.NEW_KEY, NameMap.of());
          return new Sealer(scope.method(method), scope.written());
        });
  }

  synchronized EncryptionMethod opener(Block method, NameMap<Bytes> meta) {
    String address = EncryptionBlocks.address(method);
    return sealers.get(address) instanceof Sealer own
            && own.meta().equals(meta)
            && own.method() instanceof AesGcm
        ? own.method()
        : openers.computeIfAbsent(
            new Stored(address, meta),
            _ -> new KeyScope(shared, Need.STORED_KEY, meta).method(method));
  }
}
