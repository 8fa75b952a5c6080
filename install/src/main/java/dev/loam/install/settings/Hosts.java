package dev.loam.install.settings;

import dev.loam.model.address.ProviderSource;
import java.util.Locale;

/** Host names as addresses and settings spell them. */
public final class Hosts {
  private Hosts() {}

  public static String normalise(String host) {
    return host.toLowerCase(Locale.ROOT).replaceFirst(":443$", "");
  }

  public static boolean isValid(String host) {
    return host.matches("[\\p{L}\\d][\\p{L}\\d.-]{0,252}(:\\d{1,5})?") && !host.contains("..");
  }

  public static boolean isPublicRegistry(String host) {
    return host.equals(ProviderSource.TERRAFORM_REGISTRY)
        || host.equals(ProviderSource.OPENTOFU_REGISTRY);
  }
}
