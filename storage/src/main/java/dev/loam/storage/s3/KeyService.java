package dev.loam.storage.s3;

import dev.loam.model.Bytes;
import dev.loam.storage.remote.Settings;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.kms.KmsClient;
import software.amazon.awssdk.services.kms.model.GenerateDataKeyResponse;

/**
 * The key that {@code kms_key_id} names in AWS KMS, reached as the {@code s3} backend reaches S3.
 */
public final class KeyService {
  /** A key, and the same key as only KMS can read it. */
  public record DataKey(Bytes plain, Bytes wrapped) {}

  private final KmsClient client;
  private final String id;

  public KeyService(Settings settings) {
    id = settings.required("kms_key_id");
    Clients clients = new Clients(settings);
    client =
        clients
            .prepare(KmsClient.builder(), "kms", new Credentials(settings, clients).resolve())
            .build();
  }

  public DataKey generate(String specification) {
    GenerateDataKeyResponse key =
        Clients.call(
            "get a key from AWS KMS",
            id,
            () -> client.generateDataKey(request -> request.keyId(id).keySpec(specification)));
    return new DataKey(
        Bytes.wrap(key.plaintext().asByteArray()), Bytes.wrap(key.ciphertextBlob().asByteArray()));
  }

  public byte[] unwrap(byte[] wrapped) {
    return Clients.call(
            "get a key from AWS KMS",
            id,
            () ->
                client.decrypt(
                    request -> request.keyId(id).ciphertextBlob(SdkBytes.fromByteArray(wrapped))))
        .plaintext()
        .asByteArray();
  }
}
