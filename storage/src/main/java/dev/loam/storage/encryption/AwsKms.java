package dev.loam.storage.encryption;

import dev.loam.model.schema.ObjectSchema;
import dev.loam.storage.remote.Settings;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.storage.s3.AwsSettings;
import dev.loam.storage.s3.KeyService;

/** {@code key_provider "aws_kms"}: data keys from the AWS Key Management Service. */
final class AwsKms implements KeyProvider {
  static final ObjectSchema SCHEMA =
      AwsSettings.access()
          .required("kms_key_id", "key_spec")
          .block("endpoints", new SettingsSchema().texts("iam", "sts"))
          .build();

  private final Settings settings;

  AwsKms(Settings settings) {
    this.settings = settings;
    settings.required("kms_key_id");
    if (!settings.required("key_spec").matches("AES_128|AES_256")) {
      throw settings.invalid("\"key_spec\" must be \"AES_128\" or \"AES_256\".");
    }
  }

  @Override
  public Key newKey() {
    KeyService.DataKey key = new KeyService(settings).generate(settings.required("key_spec"));
    return new Key(key.plain().array(), Members.single("ciphertext_blob", key.wrapped().array()));
  }

  @Override
  public byte[] storedKey(byte[] meta) {
    return new KeyService(settings).unwrap(Members.of(meta).binary("ciphertext_blob"));
  }
}
