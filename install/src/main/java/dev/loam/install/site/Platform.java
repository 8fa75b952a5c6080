package dev.loam.install.site;

import java.util.Locale;

/** The operating system and processor, as provider packages name them. */
public final class Platform {
  private Platform() {}

  public static String current() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    String processor = System.getProperty("os.arch");
    return (system.startsWith("mac") ? "darwin" : system.split(" ", 2)[0])
        + "_"
        + switch (processor) {
          case "x86_64" -> "amd64";
          case "aarch64" -> "arm64";
          default -> processor;
        };
  }
}
