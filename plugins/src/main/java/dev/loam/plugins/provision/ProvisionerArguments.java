package dev.loam.plugins.provision;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The attributes of a provisioner's configuration, or of its connection. */
record ProvisionerArguments(Value object) {
  boolean has(String name) {
    return !object.attribute(name).isNull();
  }

  /** The text, which is empty if the attribute is null. */
  String text(String name) {
    return has(name) ? object.attribute(name).asString() : "";
  }

  String text(String name, String fallback) {
    return text(name).isEmpty() ? fallback : text(name);
  }

  boolean flag(String name, boolean fallback) {
    return has(name) ? object.attribute(name).asBoolean() : fallback;
  }

  /** The list's strings, without its nulls. */
  List<String> texts(String name) {
    return has(name)
        ? object.attribute(name).elements().stream()
            .filter(element -> !element.isNull())
            .map(Value::asString)
            .toList()
        : List.of();
  }

  /** An unknown value may turn out to be null, so it never makes one too many. */
  List<Diagnostic> exactlyOneOf(String... names) {
    List<Value> given =
        Stream.of(names).map(object::attribute).filter(value -> !value.isNull()).toList();
    if (!given.isEmpty() && given.stream().filter(Value::isKnown).count() < 2) {
      return List.of();
    }
    return List.of(
        Diagnostic.error(
            "Invalid provisioner arguments",
            "Set exactly one of these: " + String.join(", ", names) + "."));
  }

  /** {@code path}, which the argument {@code name} gave, as a file on this machine. */
  static Path file(Path workingDirectory, String name, String path) {
    try {
      return workingDirectory.resolve(path);
    } catch (InvalidPathException e) {
      throw new DiagnosticException(invalid(name, "A path cannot hold a NUL character."));
    }
  }

  static Diagnostic invalid(String name, String detail) {
    return Diagnostic.error("Invalid provisioner argument", detail)
        .withPath(ValuePath.ROOT.attribute(name));
  }
}
