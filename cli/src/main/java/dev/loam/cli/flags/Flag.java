package dev.loam.cli.flags;

import org.jspecify.annotations.Nullable;

/**
 * One flag.
 *
 * @param placeholder what its value is called in the help; absent for a boolean
 * @param help empty for a flag that is accepted but not listed
 */
public record Flag(String name, @Nullable String placeholder, String help) {
  public static Flag toggle(String name, String help) {
    return new Flag(name, null, help);
  }

  public static Flag valued(String name, String placeholder, String help) {
    return new Flag(name, placeholder, help);
  }

  @Override
  public String toString() {
    return "-" + name;
  }

  /** The same flag, for a command that only tolerates it. */
  public Flag unlisted() {
    return new Flag(name, placeholder, "");
  }
}
