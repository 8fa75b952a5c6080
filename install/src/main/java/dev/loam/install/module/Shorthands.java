package dev.loam.install.module;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.install.module.ModuleSource.Remote;
import java.net.URLEncoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the short forms of a package's address into the URLs that Terraform records for them. */
final class Shorthands {
  private static final String SCHEME = "[A-Za-z][A-Za-z0-9+.-]*:";

  private Shorthands() {}

  static Remote expand(Remote written) {
    String address = written.url();
    boolean git = written.method().equals("git");
    // Git reads HOST:PATH and HELPER::ADDRESS itself. These two helpers run or read anything.
    if (address.matches(SCHEME + (git ? ".+" : "//.+")) && !address.matches("(?i)(ext|fd)::.*")) {
      return written;
    }
    Matcher parts = Pattern.compile("").matcher(address);
    if (matches(parts, "((?:github\\.com|bitbucket\\.org)/[^/]+/[^/]+?)(?:\\.git)?(?:/(.*))?")) {
      return as("git", "https://" + parts.group(1) + ".git", written)
          .in(
              ModuleSource.subdirectory(
                  requireNonNullElse(parts.group(2), "") + "/" + written.subdirectory()));
    }
    if (matches(parts, "(" + (git ? "\\w[\\w.-]*" : "git") + "@[^:/]+):/?(.+)")) {
      // Nothing in such a path is an escape, so its percent signs are escaped too.
      String path = escape(parts.group(2), "[^\\w.~$&+,/:;=@-]");
      return as("git", "ssh://" + parts.group(1) + "/" + path, written).withSortedQuery();
    }
    if (address.startsWith("/")) {
      return as("", "file://" + address.replace("%", "%25"), written);
    }
    if (matches(parts, "(?:([^/]+)\\.)?(s3(?:[.-][a-z0-9-]+)?\\.amazonaws\\.com)/(.+)")) {
      String bucket = parts.group(1) == null ? "" : parts.group(1) + "/";
      return as("s3", "https://" + parts.group(2) + "/" + bucket + parts.group(3), written);
    }
    if (matches(parts, "[^/]+\\.googleapis\\.com/(storage/[^/]+/[^/]+/.+)")) {
      return as("gcs", "https://www.googleapis.com/" + parts.group(1), written);
    }
    throw ModuleSource.invalid(
        "It must be a path that starts with ./ or ../, a registry address such as"
            + " NAMESPACE/NAME/SYSTEM, or a URL."
            + (written.method().isEmpty() && address.matches("[\\w./-]+")
                ? " For a local folder, write \"./" + address + "\"."
                : ""));
  }

  /** Percent-escapes the characters of a class. */
  static String escape(String text, String characters) {
    return Pattern.compile(characters)
        .matcher(text)
        .replaceAll(found ->
            URLEncoder.encode(found.group(), UTF_8).replace("+", "%20").replace("*", "%2A"));
  }

  private static boolean matches(Matcher matcher, String pattern) {
    return matcher.usePattern(Pattern.compile(pattern)).reset().matches();
  }

  private static Remote as(String method, String url, Remote written) {
    return new Remote(
        written.method().isEmpty() ? method : written.method(),
        url,
        written.query(),
        written.subdirectory());
  }
}
