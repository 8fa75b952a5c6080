package dev.loam.net.tls;

import dev.loam.net.ServiceSettings;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads the settings by which a service has authorities or a client certificate of its own. */
public final class TlsSettings {
  private TlsSettings() {}

  /** {@code authorities}, which {@code source} gave, replace the usual ones. */
  public static Tls of(
      ServiceSettings settings, boolean insecure, String source, byte @Nullable [] authorities) {
    Tls usual = Tls.of(settings.surroundings());
    if (insecure) {
      return usual.trusting(null);
    } else if (authorities == null) {
      return usual;
    } else if (Authorities.in(source, authorities) instanceof Authorities own) {
      return usual.trusting(own);
    }
    throw settings.invalid(source + " must give one or more certificates in PEM form.");
  }

  /** With the authorities in the file that a setting or a variable names, if any does. */
  public static Tls inFile(
      ServiceSettings settings, boolean insecure, String name, String... variables) {
    return of(
        settings, insecure, settings.source(name, variables), file(settings, name, variables));
  }

  public static byte @Nullable [] file(ServiceSettings settings, String name, String... variables) {
    return settings.text(name, variables) instanceof String path
        ? settings.file(settings.source(name, variables), path)
        : null;
  }

  /** Null if neither part is given. {@code names} are those of the two settings. */
  public static @Nullable Identity identity(
      ServiceSettings settings,
      String names,
      byte @Nullable [] certificate,
      byte @Nullable [] key) {
    if (certificate == null && key == null) {
      return null;
    }
    if (certificate == null || key == null) {
      throw settings.invalid(names + " must be given together.");
    }
    try {
      return Identity.of(certificate, key);
    } catch (IOException e) {
      throw settings.invalid(names + " must be in PEM form, with no passphrase.");
    }
  }
}
