package dev.loam.storage.pg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.net.ServiceSettings;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** libpq's {@code ~/.pgpass}. The driver would look for it by the process's environment. */
final class PasswordFile {
  private static final String FIELD = "((?:[^:\\\\]|\\\\.)*+)";
  private static final Pattern LINE = Pattern.compile((FIELD + ":").repeat(4) + FIELD + ".*");

  private PasswordFile() {}

  /** Empty if no line is for this host, port, database and user. */
  static String find(ServiceSettings settings, List<String> wanted) {
    String path = requireNonNullElse(settings.variable("PGPASSFILE"), "~/.pgpass");
    if (!Files.isRegularFile(settings.path(path))) {
      return "";
    }
    return new String(settings.file("PGPASSFILE", path), UTF_8)
        .lines()
        .map(LINE::matcher)
        .filter(line ->
            line.matches()
                && Stream.of(1, 2, 3, 4)
                    .allMatch(i ->
                        line.group(i).equals("*")
                            || plain(line.group(i)).equals(wanted.get(i - 1))))
        .map(line -> plain(line.group(5)))
        .findFirst()
        .orElse("");
  }

  private static String plain(String field) {
    return field.replaceAll("\\\\(.)", "$1");
  }
}
