package dev.loam.storage.s3;

import dev.loam.storage.remote.Settings;
import dev.loam.storage.remote.Web;
import dev.loam.storage.store.Blobs;
import dev.loam.storage.store.Digests;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A bucket, in which states, locks and journals are all encrypted alike. */
final class Bucket implements Blobs {
  private final String name;
  private final S3Client client;
  private final boolean skipsChecksum;
  private final GetObjectRequest reading;
  private final PutObjectRequest writing;

  Bucket(Settings settings, Clients clients, AwsCredentialsProvider credentials) {
    name = settings.required("bucket");
    skipsChecksum = settings.flag("skip_s3_checksum");
    GetObjectRequest.Builder get = GetObjectRequest.builder().bucket(name);
    PutObjectRequest.Builder put =
        PutObjectRequest.builder()
            .bucket(name)
            .contentType("application/json")
            .acl(settings.text("acl"));
    String customerKey = settings.secret("sse_customer_key", "AWS_SSE_CUSTOMER_KEY");
    if (customerKey != null && settings.has("kms_key_id")) {
      throw settings.invalid("Choose either \"kms_key_id\" or \"sse_customer_key\".");
    }
    // As in the peers, neither key has any effect without "encrypt".
    if (settings.flag("encrypt") && customerKey != null) {
      String digest = base64(Digests.md5(settings.key("sse_customer_key", customerKey)));
      get.sseCustomerAlgorithm("AES256").sseCustomerKey(customerKey).sseCustomerKeyMD5(digest);
      put.sseCustomerAlgorithm("AES256").sseCustomerKey(customerKey).sseCustomerKeyMD5(digest);
    } else if (settings.flag("encrypt")) {
      put.serverSideEncryption(settings.has("kms_key_id") ? "aws:kms" : "AES256")
          .ssekmsKeyId(settings.text("kms_key_id"));
    }
    reading = get.build();
    writing = put.build();
    client =
        clients
            .prepare(S3Client.builder(), "s3", credentials)
            .forcePathStyle(settings.flag("use_path_style") || settings.flag("force_path_style"))
            // Many other stores know neither trailing checksums nor signed chunks.
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
            .serviceConfiguration(
                options -> options.chunkedEncodingEnabled(false).expectContinueEnabled(false))
            .build();
  }

  String name() {
    return name;
  }

  @Override
  public byte @Nullable [] get(String key) {
    return call(
            "read",
            key,
            () -> {
              try {
                return Optional.of(
                    client
                        .getObjectAsBytes(reading.toBuilder().key(key).build())
                        .asByteArrayUnsafe());
              } catch (NoSuchKeyException e) {
                return Optional.<byte[]>empty();
              }
            })
        .orElse(null);
  }

  @Override
  public void put(String key, byte[] content) {
    put(key, content, Map.of());
  }

  void put(String key, byte[] content, Map<String, String> tags) {
    call(
        "write",
        key,
        () ->
            client.putObject(request(key, content, tags).build(), RequestBody.fromBytes(content)));
  }

  /** Writes only if there is no such object, and says whether it did. */
  boolean create(String key, byte[] content, Map<String, String> tags) {
    return call(
        "write",
        key,
        () -> {
          try {
            client.putObject(
                request(key, content, tags).ifNoneMatch("*").build(),
                RequestBody.fromBytes(content));
            return true;
          } catch (S3Exception e) {
            // 409 says that another conditional write was under way.
            if (e.statusCode() == 412 || e.statusCode() == 409) {
              return false;
            }
            throw e;
          }
        });
  }

  private PutObjectRequest.Builder request(String key, byte[] content, Map<String, String> tags) {
    PutObjectRequest.Builder request = writing.toBuilder().key(key);
    if (!tags.isEmpty()) {
      request.tagging(
          tags.entrySet().stream()
              .map(tag -> Web.escape(tag.getKey()) + "=" + Web.escape(tag.getValue()))
              .collect(Collectors.joining("&")));
    }
    return skipsChecksum
        ? request.contentMD5(base64(Digests.md5(content)))
        : request.checksumSHA256(base64(Digests.sha256(content)));
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  @Override
  public void delete(String key) {
    call("delete", key, () -> client.deleteObject(delete -> delete.bucket(name).key(key)));
  }

  @Override
  public List<String> list(String prefix) {
    return call(
        "list",
        prefix,
        () ->
            client
                .listObjectsV2Paginator(list -> list.bucket(name).prefix(prefix))
                .contents()
                .stream()
                .map(S3Object::key)
                .toList());
  }

  private <T> T call(String verb, String key, Supplier<T> request) {
    return Clients.call(verb + " in S3", "s3://" + name + "/" + key, request);
  }
}
