package dev.loam.storage.encryption;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Bytes;
import dev.loam.storage.format.FormatException;
import dev.loam.values.NameMap;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Fetches or derives each key once in a run. Providers go by their address, on one thread at a
 * time.
 */
final class KeyCache {
  private record Stored(String address, NameMap<Bytes> meta) {}

  private final Map<String, CompletableFuture<KeyProvider.Key>> made = new HashMap<>();
  private final Map<Stored, byte[]> found = new HashMap<>();

  /** Makes the new key on another thread, since a stored one has to be derived meanwhile. */
  void start(Pbkdf2 provider, String address) {
    made.computeIfAbsent(address, _ -> CompletableFuture.supplyAsync(provider::newKey));
  }

  KeyProvider.Key fresh(KeyProvider provider, String address) {
    return made.computeIfAbsent(address, _ -> CompletableFuture.completedFuture(provider.newKey()))
        .join();
  }

  /** {@code label} is the provider's name in an envelope's {@code meta}. */
  byte[] stored(KeyProvider provider, String address, String label, NameMap<Bytes> meta) {
    return found.computeIfAbsent(new Stored(address, meta), _ -> find(provider, label, meta));
  }

  private static byte[] find(KeyProvider provider, String label, NameMap<Bytes> meta) {
    Bytes own = meta.get(label);
    if (own == null && !(provider instanceof ExternalKeys)) {
      throw new DiagnosticException(
          "No such key",
          "It was written with "
              + (meta.isEmpty() ? "no key provider" : String.join(" and ", meta.keySet()))
              + ", not with "
              + label
              + ".");
    }
    try {
      return provider.storedKey(own == null ? ExternalKeys.NO_META : own.array());
    } catch (FormatException e) {
      throw new DiagnosticException(
          "No such key",
          "What it holds for " + label + " cannot be used because " + e.getMessage() + ".");
    }
  }
}
