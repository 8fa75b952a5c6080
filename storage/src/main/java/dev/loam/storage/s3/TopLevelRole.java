package dev.loam.storage.s3;

import dev.loam.net.ServiceSettings;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The deprecated spelling of {@code assume_role}, which only OpenTofu still has. */
final class TopLevelRole {
  static final List<String> SETTINGS =
      List.of(
          "role_arn",
          "session_name",
          "external_id",
          "assume_role_duration_seconds",
          "assume_role_policy",
          "assume_role_policy_arns",
          "assume_role_tags",
          "assume_role_transitive_tag_keys");

  private TopLevelRole() {}

  static SettingsSchema addTo(SettingsSchema schema) {
    return schema
        .texts("role_arn", "session_name", "external_id", "assume_role_policy")
        .of(Type.NUMBER, "assume_role_duration_seconds")
        .of(Type.set(Type.STRING), "assume_role_policy_arns", "assume_role_transitive_tag_keys")
        .of(Type.map(Type.STRING), "assume_role_tags");
  }

  /** The same settings, with the role as {@code assume_role}. */
  static ServiceSettings nest(ServiceSettings settings) {
    List<String> given = SETTINGS.stream().filter(settings::has).toList();
    if (settings.has("assume_role") && !given.isEmpty()) {
      throw settings.invalid(
          "Choose either \"assume_role\" or the deprecated \"" + given.getFirst() + "\".");
    }
    if (!settings.has("role_arn")) {
      return settings;
    }
    Map<String, Value> values = new HashMap<>(settings.values().entries());
    Map<String, Value> role = new HashMap<>();
    given.forEach(name -> role.put(name.replace("assume_role_", ""), values.remove(name)));
    if (role.remove("duration_seconds") != null) {
      role.put("duration", Value.of(settings.countOr(0, "assume_role_duration_seconds") + "s"));
    }
    values.put("assume_role", Value.object(role));
    return new ServiceSettings(settings.subject(), Value.object(values), settings.surroundings());
  }
}
