package dev.loam.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.source.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import okhttp3.HttpUrl;

/** The logins in the file that {@code NETRC} names, or else in {@code ~/.netrc}. */
public final class Netrc {
  /** No machine can have this name. */
  private static final String DEFAULT = " ";

  private Netrc() {}

  /** The URL with the login that the file has for its host, unless it has one of its own. */
  public static HttpUrl login(Surroundings surroundings, HttpUrl url) throws IOException {
    Path file =
        surroundings.path(Objects.requireNonNullElse(surroundings.variable("NETRC"), "~/.netrc"));
    if (!url.username().isEmpty() || !Files.isRegularFile(file)) {
      return url;
    }
    Map<String, Map<String, String>> machines;
    try {
      machines = parse(new String(Files.readAllBytes(file), UTF_8));
    } catch (IOException e) {
      throw new IOException(file + " cannot be read: " + FileErrors.reason(e), e);
    }
    for (String name : List.of(url.host() + ":" + url.port(), url.host(), DEFAULT)) {
      if (machines.get(name) instanceof Map<String, String> entry) {
        String password = entry.getOrDefault("password", "");
        surroundings.secrets().add(password);
        return url.newBuilder()
            .username(entry.getOrDefault("login", ""))
            .password(password)
            .build();
      }
    }
    return url;
  }

  private static Map<String, Map<String, String>> parse(String text) {
    Map<String, Map<String, String>> machines = new HashMap<>();
    Map<String, String> entry = new HashMap<>();
    Iterator<String> lines = text.replace("\uFEFF", "").lines().iterator();
    String keyword = "";
    while (lines.hasNext()) {
      for (String word : lines.next().strip().split("\\s+")) {
        if (word.isEmpty() || (keyword.isEmpty() && word.startsWith("#"))) {
          break;
        } else if (keyword.isEmpty() && word.equals("macdef")) {
          while (lines.hasNext() && !lines.next().isBlank()) {
            // A macro runs to the next empty line.
          }
          break;
        } else if (keyword.equals("machine") || (keyword.isEmpty() && word.equals("default"))) {
          entry = new HashMap<>();
          machines.putIfAbsent(keyword.isEmpty() ? DEFAULT : word.toLowerCase(Locale.ROOT), entry);
          keyword = "";
        } else if (keyword.isEmpty()) {
          keyword = word;
        } else {
          entry.put(keyword, word);
          keyword = "";
        }
      }
    }
    return machines;
  }
}
