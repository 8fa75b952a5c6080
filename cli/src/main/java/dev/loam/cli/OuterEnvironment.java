package dev.loam.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The environment as the user gave it, before the launcher and its shell changed it. */
final class OuterEnvironment {
  /** Each is kept under this prefix, as "=VALUE", or as nothing if it was unset. */
  private static final String KEPT = "LOAM_OUTER_";

  private static final List<String> CHANGED =
      List.of(
          "LC_ALL", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "MALLOC_ARENA_MAX");

  /** Those that dash drops, such as TF_VAR_a-b: in Base64, with a NUL after each. */
  private static final String DROPPED = KEPT + "ODD_NAMES";

  private OuterEnvironment() {}

  static Map<String, String> restore(Map<String, String> inner) {
    Map<String, String> outer = new HashMap<>(inner);
    for (String name : CHANGED) {
      // No lambda: training has no launcher, so the start-up cache would lack its class.
      if (outer.remove(KEPT + name) instanceof String kept) {
        outer.remove(name);
        if (!kept.isEmpty()) {
          outer.put(name, kept.substring(1));
        }
      }
    }
    if (outer.remove(DROPPED) instanceof String dropped) {
      for (String entry :
          new String(Base64.getMimeDecoder().decode(dropped), UTF_8).split("\0", 0)) {
        String[] parts = entry.split("=", 2);
        if (parts.length == 2) {
          outer.put(parts[0], parts[1]);
        }
      }
    }
    return Collections.unmodifiableMap(outer);
  }
}
