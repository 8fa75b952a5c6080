package dev.loam.cli.setup;

import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.site.Platform;
import java.util.List;

/** The {@code -platform} flag. */
final class Platforms {
  static final Flag FLAG =
      Flag.valued(
          "platform",
          "OS_ARCH",
          "A platform to cover, such as darwin_arm64. May be repeated. The default is this one.");

  private Platforms() {}

  static List<String> chosen(Arguments arguments) {
    for (String platform : arguments.all(FLAG)) {
      if (!platform.matches("[a-z0-9]+_[a-z0-9]+")) {
        throw new DiagnosticException(
            "Invalid platform " + Literals.quote(platform),
            "Write the system and the processor with an underscore between them, such as"
                + " linux_amd64.");
      }
    }
    return arguments.has(FLAG)
        ? arguments.all(FLAG).stream().distinct().toList()
        : List.of(Platform.current());
  }
}
