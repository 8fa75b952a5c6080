package dev.loam.workers.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.storage.store.Blobs;
import dev.loam.values.codec.Hashes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** One run's part of the store. Each item is encrypted, and bound to its name. */
public final class RunStore {
  private static final int NONCE = 12;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final String run;
  private final Blobs blobs;
  private final String prefix;
  private final SecretKeySpec key;

  RunStore(String run, Blobs blobs, String prefix, SecretKeySpec key) {
    this.run = run;
    this.blobs = blobs;
    this.prefix = prefix;
    this.key = key;
  }

  public String run() {
    return run;
  }

  public BlobRef put(String name, Object item) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    byte[] nonce = new byte[NONCE];
    RANDOM.nextBytes(nonce);
    try {
      try (OutputStream out = new DeflaterOutputStream(packed)) {
        out.write(RecordWire.encode(item));
      }
      byte[] body = cipher(Cipher.ENCRYPT_MODE, nonce, name).doFinal(packed.toByteArray());
      byte[] sealed = ByteBuffer.allocate(NONCE + body.length).put(nonce).put(body).array();
      blobs.put(prefix + name, sealed);
      return new BlobRef(name, Hashes.sha256(sealed, sealed.length));
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Under a name that nothing else will have. */
  public BlobRef add(String stem, Object item) {
    return put(stem + "-" + UUID.randomUUID(), item);
  }

  public <T> T get(BlobRef reference, Class<T> type) {
    byte[] sealed = blobs.get(prefix + reference.name());
    if (sealed == null) {
      throw new DiagnosticException(
          "The store lacks a part of " + run,
          "Either the run has ended, or -store does not name the same place on the client and on"
              + " every worker.");
    }
    if (!Hashes.sha256(sealed, sealed.length).equals(reference.digest())) {
      throw new DiagnosticException(
          "The store has been changed",
          prefix + reference.name() + " does not have the digest that it was sent with.");
    }
    return open(reference.name(), sealed, type);
  }

  public <T> @Nullable T find(String name, Class<T> type) {
    return blobs.get(prefix + name) instanceof byte[] sealed ? open(name, sealed, type) : null;
  }

  private <T> T open(String name, byte[] sealed, Class<T> type) {
    try (InputStream in =
        new InflaterInputStream(
            new ByteArrayInputStream(
                cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(sealed, NONCE), name)
                    .doFinal(sealed, NONCE, sealed.length - NONCE)))) {
      return RecordWire.decode(in.readAllBytes(), type);
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new DiagnosticException(
          "Cannot decrypt the store",
          "Either "
              + SharedStore.KEY_VARIABLE
              + " is not the one that "
              + run
              + " was sent with, or the store has been changed.");
    }
  }

  private Cipher cipher(int mode, byte[] nonce, String name) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(mode, key, new GCMParameterSpec(128, nonce));
    cipher.updateAAD(name.getBytes(UTF_8));
    return cipher;
  }

  public List<String> names(String start) {
    return blobs.list(prefix + start).stream()
        .map(name -> name.substring(prefix.length()))
        .toList();
  }

  public void remove(Predicate<String> doomed) {
    blobs.deleteAll(names("").stream().filter(doomed).map(name -> prefix + name).toList());
  }
}
