package dev.loam.install.settings;

import dev.loam.hcl.source.DiagnosticException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A named entry of a CLI configuration file. A block's labels are nested entries, and a list's
 * items are entries without a name.
 *
 * @param place the file and line. Errors quote no source text, because it may hold a token.
 */
record Setting(String name, @Nullable String scalar, List<Setting> children, String place) {
  /** Blocks are lists of objects in JSON, so unnamed levels are looked through. */
  List<Setting> entries() {
    if (scalar != null) {
      throw invalid("\"" + name + "\" must be a block");
    }
    return children.stream()
        .flatMap(child -> child.name.isEmpty() ? child.entries().stream() : Stream.of(child))
        .toList();
  }

  List<Setting> all(String wanted) {
    return entries().stream().filter(entry -> entry.name.equals(wanted)).toList();
  }

  String text() {
    if (scalar == null) {
      throw invalid("\"" + name + "\" must be a string");
    }
    return scalar;
  }

  String text(String wanted) {
    if (all(wanted).isEmpty()) {
      throw invalid("\"" + name + "\" needs the argument \"" + wanted + "\"");
    }
    return all(wanted).getLast().text();
  }

  List<String> texts(String wanted) {
    return all(wanted).stream()
        .flatMap(list -> list.scalar == null ? list.children.stream() : Stream.of(list))
        .map(Setting::text)
        .toList();
  }

  DiagnosticException invalid(String problem) {
    return invalid(place, problem);
  }

  static DiagnosticException invalid(String place, String problem) {
    return new DiagnosticException("Invalid CLI configuration", place + ": " + problem + ".");
  }
}
