package dev.loam.storage.encryption;

import dev.loam.cloud.aws.Aws;
import dev.loam.cloud.aws.Service;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.net.Document;
import dev.loam.net.ServiceSettings;
import dev.loam.storage.remote.Remote;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.storage.s3.AwsSettings;
import java.util.Base64;
import java.util.Map;

/** {@code key_provider "aws_kms"}: data keys from the AWS Key Management Service. */
final class AwsKms implements KeyProvider {
  static final ObjectSchema SCHEMA =
      AwsSettings.access()
          .required("kms_key_id", "key_spec")
          .block("endpoints", new SettingsSchema().texts("iam", "sts"))
          .build();

  private final ServiceSettings settings;

  AwsKms(ServiceSettings settings) {
    this.settings = settings;
    settings.required("kms_key_id");
    if (!settings.required("key_spec").matches("AES_128|AES_256")) {
      throw settings.invalid("\"key_spec\" must be \"AES_128\" or \"AES_256\".");
    }
  }

  @Override
  public Key newKey() {
    Members key = call("GenerateDataKey", "KeySpec", settings.required("key_spec"));
    return new Key(
        key.binary("Plaintext"), Members.single("ciphertext_blob", key.binary("CiphertextBlob")));
  }

  @Override
  public byte[] storedKey(byte[] meta) {
    String wrapped = Base64.getEncoder().encodeToString(Members.of(meta).binary("ciphertext_blob"));
    return call("Decrypt", "CiphertextBlob", wrapped).binary("Plaintext");
  }

  private Members call(String action, String member, String value) {
    Aws aws = AwsSettings.signIn(settings);
    Map<String, String> request = Map.of("KeyId", settings.required("kms_key_id"), member, value);
    Document answer =
        Remote.attempt("get a key from AWS KMS", () -> aws.call(Service.KMS, action, request));
    return Members.of(Document.json(answer.mapping()));
  }
}
