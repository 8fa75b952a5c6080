package dev.loam.engine.baseline;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The parts of one value that flow into a secret. */
record SecretParts(Set<List<String>> paths) {
  static final SecretParts NONE = new SecretParts(Set.of());

  /** In a path, stands for every key. */
  static final String ANY = "*";

  boolean isEmpty() {
    return paths.isEmpty();
  }

  boolean isWhole() {
    return paths.contains(List.<String>of());
  }

  SecretParts at(String key) {
    return isEmpty()
        ? this
        : new SecretParts(
            paths.stream()
                .filter(path ->
                    path.isEmpty() || path.getFirst().equals(key) || path.getFirst().equals(ANY))
                .map(KeyPaths::rest)
                .collect(Collectors.toSet()));
  }
}
