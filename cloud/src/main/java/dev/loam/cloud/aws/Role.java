package dev.loam.cloud.aws;

import dev.loam.net.ServiceSettings;
import dev.loam.values.Durations;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The fields by which STS is asked for a role, from settings or from a profile. */
final class Role {
  private static final String SESSION = "loam";
  private static final int SHORTEST = 900;
  private static final int LONGEST = 43_200;

  private Role() {}

  static Map<String, String> of(ServiceSettings role) {
    Map<String, String> fields =
        common(role, role.required("role_arn"), role.textOr(SESSION, "session_name"));
    fields.putIfAbsent("DurationSeconds", Integer.toString(SHORTEST));
    fields.compute("ExternalId", (_, _) -> role.text("external_id"));
    fields.compute("SourceIdentity", (_, _) -> role.text("source_identity"));
    addList(fields, "Tags", ".Key", List.copyOf(role.mapping("tags").keySet()));
    addList(fields, "Tags", ".Value", List.copyOf(role.mapping("tags").values()));
    addList(fields, "TransitiveTagKeys", "", role.texts("transitive_tag_keys"));
    return fields;
  }

  static Map<String, String> ofWebIdentity(ServiceSettings role) {
    return common(
        role,
        role.required("role_arn", "AWS_ROLE_ARN"),
        role.textOr(SESSION, "session_name", "AWS_ROLE_SESSION_NAME"));
  }

  private static Map<String, String> common(ServiceSettings role, String arn, String session) {
    Map<String, String> fields = new HashMap<>(Map.of("RoleArn", arn, "RoleSessionName", session));
    fields.compute("Policy", (_, _) -> role.text("policy"));
    addList(fields, "PolicyArns", ".arn", role.texts("policy_arns"));
    if (role.text("duration") instanceof String text) {
      long seconds = Durations.timeToWait(text) instanceof Duration time ? time.toSeconds() : 0;
      if (seconds < SHORTEST || seconds > LONGEST) {
        throw role.invalid("A role's \"duration\" must be from 15m to 12h, such as \"1h30m\".");
      }
      fields.put("DurationSeconds", Long.toString(seconds));
    }
    return fields;
  }

  private static void addList(
      Map<String, String> fields, String name, String part, List<String> items) {
    for (int i = 0; i < items.size(); i++) {
      fields.put(name + ".member." + (i + 1) + part, items.get(i));
    }
  }

  static Map<String, String> of(Profile profile) {
    Map<String, String> fields = ofWebIdentity(profile);
    String seconds = profile.text("duration_seconds");
    fields.put(
        "DurationSeconds",
        Integer.toString(
            Math.max(SHORTEST, seconds.matches("\\d{1,9}") ? Integer.parseInt(seconds) : 0)));
    if (profile.has("external_id")) {
      fields.put("ExternalId", profile.text("external_id"));
    }
    return fields;
  }

  static Map<String, String> ofWebIdentity(Profile profile) {
    return new HashMap<>(
        Map.of(
            "RoleArn",
            profile.text("role_arn"),
            "RoleSessionName",
            profile.has("role_session_name") ? profile.text("role_session_name") : SESSION));
  }
}
