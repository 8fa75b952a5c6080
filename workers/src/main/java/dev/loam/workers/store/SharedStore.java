package dev.loam.workers.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.run.project.BackendChoice;
import dev.loam.run.project.RootContext;
import dev.loam.storage.encryption.KeyDerivation;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.Blobs;
import dev.loam.storage.store.Protection;
import dev.loam.values.Value;
import dev.loam.values.codec.Hashes;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** The place that a client and its workers share, with the key to it. */
public final class SharedStore {
  public static final String KEY_VARIABLE = "LOAM_STORE_KEY";
  private static final int ITERATIONS = 600_000;
  private static final List<String> S3_SETTINGS =
      List.of("region", "endpoint", "profile", "use_path_style");

  private final Blobs blobs;
  private final String prefix;
  private final CompletableFuture<byte[]> key;

  private SharedStore(Blobs blobs, String prefix, String passphrase) {
    this.blobs = blobs;
    this.prefix = prefix;
    // It takes as long as connecting to Temporal does.
    key =
        CompletableFuture.supplyAsync(
            () -> stretch(passphrase), work -> Thread.ofPlatform().daemon().start(work));
  }

  public static SharedStore open(String url, RootContext context) {
    if (!(context.variable(KEY_VARIABLE) instanceof String passphrase) || passphrase.isBlank()) {
      throw new DiagnosticException(
          KEY_VARIABLE + " is not set",
          "It is the passphrase that encrypts the store. Give the client and every worker the same"
              + " one.");
    }
    context.secrets().add(passphrase);
    try {
      if (url.startsWith("s3://")) {
        URI place = new URI(url);
        return new SharedStore(
            bucket(place, context),
            (place.getPath() + "/").replaceAll("/+", "/").substring(1),
            passphrase.strip());
      }
      if (url.contains("://") && !url.startsWith("file://")) {
        throw invalid("It is a folder, or s3://BUCKET/PREFIX.");
      }
      Path folder = url.startsWith("file://") ? Path.of(new URI(url)) : context.resolve(url);
      return new SharedStore(new FolderBlobs(folder), "", passphrase.strip());
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw invalid("It is a folder, or s3://BUCKET/PREFIX, and this is not a valid URL.");
    }
  }

  /** Signs in as the {@code s3} backend does. */
  private static Blobs bucket(URI place, RootContext context) {
    if (place.getAuthority() == null) {
      throw invalid("It names no bucket.");
    }
    Map<String, Value> settings =
        new HashMap<>(
            Map.of(
                "bucket",
                Value.of(place.getAuthority()),
                "key",
                Value.of("unused"),
                "skip_credentials_validation",
                Value.of(true),
                "skip_requesting_account_id",
                Value.of(true)));
    for (String setting : place.getQuery() == null ? new String[0] : place.getQuery().split("&")) {
      String[] parts = setting.split("=", 2);
      if (parts.length < 2 || !S3_SETTINGS.contains(parts[0])) {
        throw invalid(
            "After the question mark it takes NAME=VALUE, for these: "
                + String.join(", ", S3_SETTINGS)
                + ".");
      }
      settings.put(parts[0], Value.of(parts[1]));
    }
    return requireNonNull(
            BackendChoice.of("s3", settings)
                .configure(context, Protection.NONE)
                .open(Backend.DEFAULT_WORKSPACE)
                .shelf())
        .blobs();
  }

  private static DiagnosticException invalid(String detail) {
    return new DiagnosticException("Invalid store", detail);
  }

  private static byte[] stretch(String passphrase) {
    return KeyDerivation.pbkdf2(
        "SHA-256", passphrase.getBytes(UTF_8), "loam store 1".getBytes(UTF_8), ITERATIONS, 32);
  }

  /** Null unless the store is a folder. */
  public @Nullable Path folder() {
    return blobs instanceof FolderBlobs(Path folder) ? folder : null;
  }

  /** Each run has a key of its own. */
  public RunStore of(String run) {
    if (!run.matches("run-[0-9a-f]{12}")) {
      throw new DiagnosticException(
          "Invalid name for a run",
          "It looks like run-0123456789ab. \"loam all runs\" lists them.");
    }

    return new RunStore(
        run, blobs, prefix + run + "/", new SecretKeySpec(Hashes.hmac(key.join(), run), "AES"));
  }

  public RunStore newRun() {
    return of("run-" + HexFormat.of().toHexDigits(new SecureRandom().nextLong()).substring(4));
  }
}
