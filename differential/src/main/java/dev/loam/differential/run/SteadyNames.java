package dev.loam.differential.run;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Replaces a state's random ids and deposed keys with names that both engines arrive at. An id
 * becomes its object's address and generation, also where another object has copied it.
 */
public final class SteadyNames {
  private static final Pattern RANDOM =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

  private SteadyNames() {}

  public static String address(JsonNode resource, JsonNode instance) {
    return (resource.has("module") ? resource.path("module").asString() + "." : "")
        + (resource.path("mode").asString().equals("data") ? "data." : "")
        + resource.path("type").asString()
        + "."
        + resource.path("name").asString()
        + (instance.has("index_key") ? "[" + instance.path("index_key") + "]" : "");
  }

  /** Takes the text of the state after a step, and of the one before it. */
  public static String apply(String state, String before) {
    if (!(LibraryJson.read(state) instanceof ObjectNode tree)) {
      return state;
    }
    tree.put("lineage", "history").put("serial", 1);
    Map<String, String> names = new HashMap<>();
    for (JsonNode resource : tree.path("resources")) {
      for (JsonNode instance : resource.path("instances")) {
        String id = instance.path("attributes").path("id").asString("");
        if (RANDOM.matcher(id).matches()) {
          names.put(id, fresh(address(resource, instance), before));
        }
        if (instance.has("deposed") && instance instanceof ObjectNode object) {
          object.put("deposed", HexFormat.of().toHexDigits(names.getOrDefault(id, id).hashCode()));
        }
      }
    }
    return RANDOM
        .matcher(LibraryJson.text(tree))
        .replaceAll(id -> names.getOrDefault(id.group(), "<lost>"));
  }

  private static String fresh(String address, String before) {
    String stem = "<" + address.replaceAll("module\\.|terraform_data\\.|\"", "") + "#";
    int generation = 1;
    while (before.contains(stem + generation + ">")) {
      generation++;
    }
    return stem + generation + ">";
  }
}
