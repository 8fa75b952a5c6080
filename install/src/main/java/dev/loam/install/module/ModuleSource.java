package dev.loam.install.module;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.config.load.ModuleFinder;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.settings.Hosts;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A module's source address. Its text is the normal form that {@code modules.json} holds. */
sealed interface ModuleSource {
  record Local(String path) implements ModuleSource {
    @Override
    public String toString() {
      return path;
    }
  }

  /** {@code name} is {@code NAMESPACE/NAME/SYSTEM}. */
  record Registered(String host, String name, String subdirectory) implements ModuleSource {
    @Override
    public String toString() {
      return host + "/" + name + (subdirectory.isEmpty() ? "" : "//" + subdirectory);
    }
  }

  /**
   * A package to fetch.
   *
   * @param method what stands before {@code ::}, or nothing
   * @param url without its query
   */
  record Remote(String method, String url, String query, String subdirectory)
      implements ModuleSource {
    /** Empty if the query lacks it. */
    String parameter(String name) {
      return Stream.of(query.split("&"))
          .filter(pair -> pair.startsWith(name + "="))
          .map(pair -> decode(pair.substring(name.length() + 1)))
          .findFirst()
          .orElse("");
    }

    /** The other parameters stay exactly as written, since a URL may be signed. */
    Remote without(String... names) {
      return new Remote(
          method,
          url,
          Stream.of(query.split("&"))
              .filter(pair -> !List.of(names).contains(pair.split("=", 2)[0]))
              .collect(Collectors.joining("&")),
          subdirectory);
    }

    /** The same parameters in the order of their names, escaped as Go does it. */
    Remote withSortedQuery() {
      return new Remote(
          method,
          url,
          Stream.of(query.split("&"))
              .filter(pair -> !pair.isEmpty())
              .map(pair -> pair.split("=", 2))
              .sorted(Comparator.comparing(pair -> pair[0]))
              .map(pair ->
                  pair[0]
                      + "="
                      + Shorthands.escape(pair.length == 1 ? "" : decode(pair[1]), "[^\\w.~ -]")
                          .replace(' ', '+'))
              .collect(Collectors.joining("&")),
          subdirectory);
    }

    Remote in(String folder) {
      return new Remote(method, url, query, folder);
    }

    @Override
    public String toString() {
      return (method.isEmpty() ? "" : method + "::")
          + url
          + (subdirectory.isEmpty() ? "" : "//" + subdirectory)
          + (query.isEmpty() ? "" : "?" + query);
    }
  }

  /** Throws a {@link DiagnosticException} without a range. */
  static ModuleSource parse(String text, String defaultRegistry) {
    if (ModuleFinder.isLocal(text)) {
      String path = ModuleFinder.localDirectory(text, ".");
      return new Local(
          path.equals("..")
              ? "../"
              : path.equals(".") ? "./" : path.startsWith("../") ? path : "./" + path);
    }
    Matcher forced = Pattern.compile("(?s)(?:([A-Za-z0-9]+)::)?([^?]*)(?:\\?(.*))?").matcher(text);
    if (!forced.matches() || text.chars().anyMatch(Character::isISOControl)) {
      throw invalid("It holds a control character.");
    }
    String method = requireNonNullElse(forced.group(1), "");
    String query = requireNonNullElse(forced.group(3), "");
    String address = forced.group(2);
    int split = address.indexOf("//", address.contains("://") ? address.indexOf("://") + 3 : 0);
    String subdirectory = split < 0 ? "" : subdirectory(address.substring(split + 2));
    address = split < 0 ? address : address.substring(0, split);
    Matcher registered =
        Pattern.compile(
                "(?:([^/]+\\.[^/]+)/)?((?:[0-9A-Za-z](?:[\\w-]{0,62}[0-9A-Za-z])?/){2}[0-9a-z]{1,64})")
            .matcher(address);
    if (method.isEmpty() && query.isEmpty() && registered.matches()) {
      String host = Hosts.normalise(requireNonNullElse(registered.group(1), defaultRegistry));
      if (Hosts.isValid(host) && !List.of("github.com", "bitbucket.org").contains(host)) {
        return new Registered(host, registered.group(2), subdirectory);
      }
    }
    return Shorthands.expand(new Remote(method, address, query, subdirectory));
  }

  /** Undoes a URL's percent escapes. */
  static String decode(String text) {
    if (Pattern.compile("%(?!\\p{XDigit}{2})|%00").matcher(text).find()) {
      throw invalid("It has an invalid % escape.");
    }
    return URLDecoder.decode(text, UTF_8);
  }

  static String subdirectory(String text) {
    String path = Path.of("./" + text).normalize().toString();
    if (path.equals("..") || path.startsWith("../")) {
      throw invalid("The folder after // leads outside the package.");
    }
    return path;
  }

  static DiagnosticException invalid(String detail) {
    return new DiagnosticException("Invalid module source", detail);
  }
}
