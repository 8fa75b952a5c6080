package dev.loam.cloud.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.net.ServiceSettings;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Azure's settings, each of which has a variable {@code ARM_NAME}. */
record ArmSettings(ServiceSettings all) {
  @Nullable String text(String name) {
    return all.text(name, variable(name));
  }

  @Nullable String secret(String name) {
    return all.secret(name, variable(name));
  }

  boolean flag(String name) {
    return all.flag(name, variable(name));
  }

  /** An id, which Kubernetes may also give. */
  @Nullable String id(String name) {
    String path = text(name + "_file_path");
    String filed =
        path == null
            ? null
            : new String(all.file(name + "_file_path", path), UTF_8).replace("\uFEFF", "").strip();
    String variable = "AZURE_" + name.toUpperCase(Locale.ROOT);
    return agreed(
        name,
        agreed(name, text(name), name + "_file_path", filed),
        variable,
        flag("use_aks_workload_identity") ? all.variable(variable) : null);
  }

  @Nullable String secretOrFile(String name) {
    String setting = name + "_file_path";
    return agreed(
        name,
        secret(name),
        setting,
        text(setting) instanceof String path ? all.secretIn(setting, path) : null);
  }

  /** Two places that name different identities are an error, and neither wins. */
  @Nullable String agreed(
      String name, @Nullable String value, String otherName, @Nullable String other) {
    if (value != null && other != null && !value.strip().equals(other)) {
      throw all.invalid("\"" + name + "\" and " + otherName + " differ. Remove one of them.");
    }
    return other != null ? other : value == null ? null : value.strip();
  }

  private static String variable(String name) {
    return "ARM_" + name.toUpperCase(Locale.ROOT);
  }
}
