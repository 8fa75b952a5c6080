package dev.loam.differential.run;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** JSON by a library, so that a fault in loam's own reader cannot hide a difference. */
public final class LibraryJson {
  static final JsonMapper MAPPER =
      JsonMapper.builder().enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED).build();

  private LibraryJson() {}

  /** No text gives the missing node. */
  public static JsonNode read(String text) {
    return MAPPER.readTree(text);
  }

  /** Equal values give equal text. */
  public static String text(JsonNode node) {
    return MAPPER.writeValueAsString(node);
  }

  /** The events that a command with {@code -json} printed. */
  public static List<JsonNode> events(String out) {
    return out.lines().filter(line -> line.startsWith("{")).map(LibraryJson::read).toList();
  }
}
