package dev.loam.cloud.aws;

import java.util.Map;

/** A section of the shared files. */
record Profile(String name, Map<String, String> settings) {
  /** Empty if it is not set. */
  String text(String setting) {
    return settings.getOrDefault(setting, "");
  }

  boolean has(String setting) {
    return !text(setting).isEmpty();
  }

  boolean isTrue(String setting) {
    return text(setting).equalsIgnoreCase("true");
  }

  @Override
  public String toString() {
    return "AWS profile \"" + name + "\"";
  }
}
