package dev.loam.storage.pg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.net.ServiceSettings;
import dev.loam.net.tls.Tls;
import dev.loam.net.tls.TlsSettings;
import java.nio.file.Files;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.postgresql.ssl.WrappedFactory;

/**
 * Gives the driver loam's authorities and client certificate. It takes only a class's name and a
 * text, so each {@link Tls} waits here under a name while its connection is made.
 */
public final class PostgresTls extends WrappedFactory {
  static final Map<String, Tls> WAITING = new ConcurrentHashMap<>();

  public PostgresTls(Properties properties) {
    factory = requireNonNull(WAITING.get(properties.getProperty("sslfactoryarg"))).sockets();
  }

  /**
   * Takes libpq's settings out of {@code keys}. It gives null, and leaves them, for a key in one of
   * the forms that only the driver reads.
   */
  static @Nullable Tls of(ServiceSettings settings, Map<String, String> keys) {
    if (keys.containsKey("sslpassword")
        || keys.getOrDefault("sslkey", "").matches(".*\\.(pk8|der|p12|pfx)")) {
      return null;
    }
    boolean inline = "true".equals(keys.remove("sslinline"));
    String root = keys.remove("sslrootcert");
    String certificate = keys.remove("sslcert");
    String key = keys.remove("sslkey");
    String mode = keys.getOrDefault("sslmode", "require");
    if (mode.equals("disable")) {
      return Tls.of(settings.surroundings());
    }
    boolean system = "system".equals(root);
    // Given an authority, "require" checks the chain too.
    boolean verifies =
        mode.startsWith("verify")
            || system
            || (root != null && (inline || Files.exists(settings.path(root))));
    if (system) {
      keys.put("sslmode", "verify-full");
    }
    Tls tls =
        TlsSettings.of(
            settings,
            !verifies,
            "sslrootcert",
            root == null || system || !verifies
                ? null
                : read(settings, "sslrootcert", root, inline));
    certificate = requireNonNullElse(certificate, "~/.postgresql/postgresql.crt");
    key = requireNonNullElse(key, "~/.postgresql/postgresql.key");
    boolean identifies =
        inline ? certificate.contains("-----") : Files.exists(settings.path(certificate));
    return identifies
        ? tls.identifiedBy(
            TlsSettings.identity(
                settings,
                "sslcert and sslkey",
                read(settings, "sslcert", certificate, inline),
                read(settings, "sslkey", key, inline)))
        : tls;
  }

  private static byte[] read(ServiceSettings settings, String name, String given, boolean inline) {
    return inline ? given.getBytes(UTF_8) : settings.file(name, given);
  }
}
