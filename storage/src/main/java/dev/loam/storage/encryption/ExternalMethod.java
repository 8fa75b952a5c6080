package dev.loam.storage.encryption;

import dev.loam.model.schema.ObjectSchema;
import dev.loam.net.ServiceSettings;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.values.Type;
import dev.loam.values.codec.Json;
import org.jspecify.annotations.Nullable;

/** {@code method "external"}: one program encrypts, and one decrypts. */
final class ExternalMethod implements EncryptionMethod {
  static final ObjectSchema SCHEMA =
      new SettingsSchema().of(Type.list(Type.STRING), "encrypt_command", "decrypt_command").build();
  private static final String MAGIC = "OpenTofu-External-Encryption-Method";

  private final ExternalProtocol encrypting;
  private final ExternalProtocol decrypting;
  private final byte @Nullable [] key;

  ExternalMethod(ServiceSettings settings, byte @Nullable [] key) {
    encrypting = new ExternalProtocol(settings, "encrypt_command", MAGIC);
    decrypting = new ExternalProtocol(settings, "decrypt_command", MAGIC);
    this.key = key;
  }

  @Override
  public byte[] encrypt(byte[] content) {
    return run(encrypting, content);
  }

  @Override
  public byte[] decrypt(byte[] encrypted) {
    return run(decrypting, encrypted);
  }

  private byte[] run(ExternalProtocol program, byte[] payload) {
    byte[] request =
        Json.bytes(out -> {
          out.writeStartObject();
          if (key != null) {
            out.writeBinaryProperty("key", key);
          }
          out.writeBinaryProperty("payload", payload).writeEndObject();
        });
    return program.run(request, answer -> Members.of(answer).binary("payload"));
  }
}
