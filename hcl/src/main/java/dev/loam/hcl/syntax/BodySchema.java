package dev.loam.hcl.syntax;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a body may hold.
 *
 * @param attributes each argument's name, and whether it is required
 * @param blocks each block type, and the names of its labels
 */
public record BodySchema(Map<String, Boolean> attributes, Map<String, List<String>> blocks) {
  public static Builder builder() {
    return new Builder();
  }

  /** Collects a schema in the order given. */
  public static final class Builder {
    private final Map<String, Boolean> attributes = new LinkedHashMap<>();
    private final Map<String, List<String>> blocks = new LinkedHashMap<>();

    private Builder() {}

    public Builder optional(String... names) {
      for (String name : names) {
        attributes.put(name, false);
      }
      return this;
    }

    public Builder required(String... names) {
      for (String name : names) {
        attributes.put(name, true);
      }
      return this;
    }

    public Builder block(String type, String... labelNames) {
      blocks.put(type, List.of(labelNames));
      return this;
    }

    public BodySchema build() {
      return new BodySchema(
          Collections.unmodifiableMap(attributes), Collections.unmodifiableMap(blocks));
    }
  }
}
