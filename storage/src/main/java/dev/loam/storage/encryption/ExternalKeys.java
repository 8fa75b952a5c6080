package dev.loam.storage.encryption;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.schema.ObjectSchema;
import dev.loam.net.ServiceSettings;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.values.Type;

/** {@code key_provider "external"}: a program gives the keys. */
final class ExternalKeys implements KeyProvider {
  static final ObjectSchema SCHEMA =
      new SettingsSchema().of(Type.list(Type.STRING), "command").build();

  /**
   * What OpenTofu 1.11.5 sends when it has nothing to decrypt, though its manual says {@code null}.
   */
  static final byte[] NO_META = "{\"external_data\":null}".getBytes(UTF_8);

  private final ExternalProtocol program;

  ExternalKeys(ServiceSettings settings) {
    program = new ExternalProtocol(settings, "command", "OpenTofu-External-Key-Provider");
  }

  @Override
  public Key newKey() {
    return program.run(
        NO_META,
        json -> {
          Members answer = Members.of(json);
          boolean hasData = answer.has("meta") && answer.object("meta").has("external_data");
          return new Key(
              answer.object("keys").binary("encryption_key"),
              hasData ? answer.raw("meta") : NO_META);
        });
  }

  @Override
  public byte[] storedKey(byte[] meta) {
    return program.run(meta, json -> Members.of(json).object("keys").binary("decryption_key"));
  }
}
