package dev.loam.model.schema;

/**
 * What a provider says about part of its schema. The deprecation message may be empty even when
 * deprecated.
 */
public record Documentation(
    String description, boolean markdown, boolean deprecated, String deprecationMessage) {
  public static final Documentation NONE = new Documentation("", false, false, "");
}
