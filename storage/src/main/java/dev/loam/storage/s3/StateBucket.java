package dev.loam.storage.s3;

import dev.loam.cloud.aws.Aws;
import dev.loam.cloud.aws.AwsException;
import dev.loam.cloud.aws.S3Bucket;
import dev.loam.cloud.aws.Signature;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Bytes;
import dev.loam.net.ServiceSettings;
import dev.loam.net.Urls;
import dev.loam.net.http.HttpReply;
import dev.loam.storage.remote.Remote;
import dev.loam.storage.store.Blobs;
import dev.loam.values.codec.Hashes;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A bucket, in which states, locks and journals are all encrypted alike. */
final class StateBucket implements Blobs {
  private static final String ENCRYPTION = "X-Amz-Server-Side-Encryption";
  private static final String LABEL = "X-Amz-Meta-Loam-Run";

  record Labelled(Bytes content, String label) {}

  private final String name;
  private final S3Bucket bucket;
  private final boolean skipsChecksum;
  private final Map<String, String> reading = new HashMap<>();
  private final Map<String, String> writing = new HashMap<>();

  StateBucket(ServiceSettings settings, Aws aws) {
    name = settings.required("bucket");
    bucket = new S3Bucket(aws, name);
    skipsChecksum = settings.flag("skip_s3_checksum");
    String customerKey = settings.secret("sse_customer_key", "AWS_SSE_CUSTOMER_KEY");
    if (customerKey != null && settings.has("kms_key_id")) {
      throw settings.invalid("Choose either \"kms_key_id\" or \"sse_customer_key\".");
    }
    // As in the peers, neither key has any effect without "encrypt".
    if (settings.flag("encrypt") && customerKey != null) {
      byte[] key = settings.key("sse_customer_key", customerKey);
      reading.put(ENCRYPTION + "-Customer-Algorithm", "AES256");
      reading.put(ENCRYPTION + "-Customer-Key", base64(key));
      reading.put(ENCRYPTION + "-Customer-Key-MD5", base64(Hashes.md5(key)));
      writing.putAll(reading);
    } else if (settings.flag("encrypt")) {
      writing.put(ENCRYPTION, settings.has("kms_key_id") ? "aws:kms" : "AES256");
      writing.compute(ENCRYPTION + "-Aws-Kms-Key-Id", (_, _) -> settings.text("kms_key_id"));
    }
    writing.put("Content-Type", "application/json");
    writing.compute("X-Amz-Acl", (_, _) -> settings.text("acl"));
  }

  String name() {
    return name;
  }

  @Override
  public byte @Nullable [] get(String key) {
    return fetch(key) instanceof Labelled found ? found.content().array() : null;
  }

  @Nullable Labelled fetch(String key) {
    try {
      return bucket.fetch(key, reading) instanceof HttpReply reply
          ? new Labelled(reply.body(), reply.header(LABEL))
          : null;
    } catch (IOException e) {
      throw failure("read", e);
    }
  }

  @Override
  public void put(String key, byte[] content) {
    put(key, content, Map.of(), "");
  }

  void put(String key, byte[] content, Map<String, String> tags, String label) {
    Map<String, String> headers = headers(content, tags);
    if (!label.isEmpty()) {
      headers.put(LABEL, label);
    }
    try {
      bucket.put(key, headers, content);
    } catch (IOException e) {
      throw failure("write", e);
    }
  }

  /** Writes only if there is no such object, and says whether it did. */
  boolean create(String key, byte[] content, Map<String, String> tags) {
    try {
      return putIf("If-None-Match", "*", key, content, tags);
    } catch (IOException e) {
      throw failure("write", e);
    }
  }

  /**
   * Writes only over content that is {@code wanted}, and says whether it did. Throws {@link
   * UnsupportedOperationException} for a store that knows no such condition.
   */
  boolean swap(String key, Predicate<byte[]> wanted, byte[] content, Map<String, String> tags) {
    try {
      return bucket.fetch(key, reading) instanceof HttpReply seen
          && wanted.test(seen.body().array())
          && putIf("If-Match", seen.header("ETag"), key, content, tags);
    } catch (IOException e) {
      if (e instanceof AwsException refusal && refusal.status() == 501) {
        throw new UnsupportedOperationException(e);
      }
      throw failure("write", e);
    }
  }

  /** Whether a write to this unused name is refused, when it asks for content that is not there. */
  boolean honoursConditions(String unused) {
    try {
      if (!putIf("If-Match", "\"0\"", unused, new byte[0], Map.of())) {
        return true;
      }
      delete(unused);
      return false;
    } catch (IOException e) {
      if (e instanceof AwsException refusal && refusal.status() == 501) {
        return false;
      }
      throw failure("write", e);
    }
  }

  private boolean putIf(
      String condition, String tag, String key, byte[] content, Map<String, String> tags)
      throws IOException {
    Map<String, String> headers = headers(content, tags);
    headers.put(condition, tag);
    try {
      bucket.put(key, headers, content);
      return true;
    } catch (AwsException e) {
      // 409 says that another conditional write was under way.
      if (e.status() == 412 || e.status() == 409 || e.code().equals("NoSuchKey")) {
        return false;
      }
      throw e;
    }
  }

  private Map<String, String> headers(byte[] content, Map<String, String> tags) {
    Map<String, String> headers = new HashMap<>(writing);
    if (!tags.isEmpty()) {
      headers.put("X-Amz-Tagging", Urls.form(tags));
    }
    if (skipsChecksum) {
      headers.put("Content-MD5", base64(Hashes.md5(content)));
    } else {
      headers.put(Signature.CHECKSUM, base64(Hashes.sha256(content)));
    }
    return headers;
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  @Override
  public String permissions(String prefix) {
    return "s3:GetObject, s3:PutObject and s3:DeleteObject on %s/%s*, and s3:ListBucket for that prefix"
        .formatted(name, prefix);
  }

  @Override
  public void delete(String key) {
    try {
      bucket.delete(key);
    } catch (IOException e) {
      throw failure("delete", e);
    }
  }

  @Override
  public void deleteAll(List<String> keys) {
    for (int start = 0; start < keys.size(); start += S3Bucket.MOST_DELETIONS) {
      List<String> left =
          keys.subList(start, Math.min(keys.size(), start + S3Bucket.MOST_DELETIONS));
      try {
        if (left.size() > 1) {
          Set<String> failed =
              Set.copyOf(
                  bucket.delete(left, body -> Map.of("Content-MD5", base64(Hashes.md5(body)))));
          left = left.stream().filter(failed::contains).toList();
        }
      } catch (AwsException e) {
        // Not every store has this call. Single deletions work there, or say what is wrong.
      } catch (IOException e) {
        throw failure("delete", e);
      }
      Blobs.super.deleteAll(left);
    }
  }

  @Override
  public List<String> list(String prefix) {
    try {
      return bucket.list(prefix);
    } catch (IOException e) {
      throw failure("list", e);
    }
  }

  private static DiagnosticException failure(String verb, IOException cause) {
    return Remote.failure(
        verb + " in S3",
        cause,
        cause instanceof AwsException refusal
            && refusal.status() == 403
            && refusal.code().matches("|AccessDenied"));
  }
}
