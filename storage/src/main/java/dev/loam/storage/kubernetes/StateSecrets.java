package dev.loam.storage.kubernetes;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.net.Document;
import dev.loam.storage.remote.StoreCompression;
import dev.loam.storage.store.Blobs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A compressed state in a Secret, which goes on in {@code NAME-part-N} if it is large. Several
 * Secrets cannot change at once, so a large state is first stored whole as a spare copy.
 *
 * @param selector the labels that the state's Secrets have, and no others
 */
record StateSecrets(
    Resources secrets,
    String name,
    Map<String, String> labels,
    Map<String, String> selector,
    Blobs blobs) {
  private static final int PART = SecretBlobs.LARGEST;
  private static final String SPARE = "spare/";

  byte @Nullable [] read() {
    byte[] head = part(0);
    // The peers create the Secret empty, and then fill it.
    if (head == null || head.length == 0) {
      return null;
    }
    if (join(head, this::part) instanceof byte[] state) {
      return state;
    }
    for (String first : head.length == PART ? blobs.list(SPARE) : List.<String>of()) {
      // Only the copy of the write that was cut short starts as the state does.
      if (first.endsWith("/0")
          && Arrays.equals(head, blobs.get(first))
          && join(head, index -> blobs.get(first.substring(0, first.length() - 1) + index))
              instanceof byte[] state) {
        return state;
      }
    }
    throw new DiagnosticException(
        "The state is damaged",
        "The Secret "
            + name
            + " cannot be decompressed, or lacks a part. Unless a run is writing it now, restore it"
            + " from a backup.");
  }

  /** Null unless the parts are one whole. Each but the last is full. */
  private static byte @Nullable [] join(byte[] head, IntFunction<byte @Nullable []> parts) {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    int index = 0;
    for (byte[] part = head;
        part != null;
        part = part.length < PART ? null : parts.apply(++index)) {
      joined.writeBytes(part);
    }
    try {
      return StoreCompression.expand(joined.toByteArray());
    } catch (IOException e) {
      return null;
    }
  }

  private byte @Nullable [] part(int index) {
    return secrets.get(nameOf(index)) instanceof Document secret
        ? Base64.getDecoder().decode(secret.get("data").text("tfstate"))
        : null;
  }

  void write(byte[] snapshot) {
    byte[] payload = StoreCompression.compress(snapshot);
    List<byte[]> parts = new ArrayList<>();
    for (int start = 0; start < payload.length; start += PART) {
      parts.add(Arrays.copyOfRange(payload, start, Math.min(payload.length, start + PART)));
    }
    if (parts.size() > 1) {
      String copy = SPARE + UUID.randomUUID() + "/";
      asFarAsAllowed(() -> {
        for (int index = 0; index < parts.size(); index++) {
          blobs.put(copy + index, parts.get(index));
        }
      });
    }
    for (int index = 0; index < parts.size(); index++) {
      Map<String, String> data =
          Map.of("tfstate", Base64.getEncoder().encodeToString(parts.get(index)));
      secrets.put(
          new Resources.Content(
              nameOf(index), labels, Map.of("encoding", "gzip"), Map.of("data", data)),
          false);
    }
    removeFrom(parts.size());
  }

  void delete() {
    secrets.delete(name);
    removeFrom(1);
  }

  /** Removes the parts of a larger state, and the spare copies. */
  private void removeFrom(int count) {
    String stem = name + "-part-";
    asFarAsAllowed(() -> {
      secrets.list(selector).stream()
          .map(metadata -> metadata.text("name"))
          .filter(found ->
              found.startsWith(stem)
                  && found.substring(stem.length()).matches("\\d{1,9}")
                  && Integer.parseInt(found.substring(stem.length())) >= count)
          .forEach(secrets::delete);
      blobs.list(SPARE).forEach(blobs::delete);
    });
  }

  private static void asFarAsAllowed(Runnable work) {
    try {
      work.run();
    } catch (Blobs.Refused e) {
      // A role or a quota that allows only the state itself must not stop it from being saved.
    }
  }

  private String nameOf(int index) {
    return index == 0 ? name : name + "-part-" + index;
  }
}
