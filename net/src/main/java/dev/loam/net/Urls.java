package dev.loam.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;

/** Addresses as people write them, and the escaping of what goes into one. */
public final class Urls {
  private Urls() {}

  /** Spaces and the like are escaped. The text may hold a password, so no error quotes it. */
  public static HttpUrl parse(String text) throws IOException {
    if (!(HttpUrl.parse(text) instanceof HttpUrl url)) {
      throw new IOException("the address is not a valid HTTP or HTTPS URL");
    }
    return url;
  }

  /** Without the parts that may be secret. */
  public static String display(HttpUrl url) {
    return display(url.toString());
  }

  /** As it was written, without the parts that may be secret. */
  public static String display(String url) {
    return url.strip().split("[?#]", 2)[0].replaceFirst("://[^/]*@", "://");
  }

  /** Leaves only the characters that RFC 3986 calls unreserved, as signatures require. */
  public static String escape(String text) {
    return URLEncoder.encode(text, UTF_8)
        .replace("+", "%20")
        .replace("*", "%2A")
        .replace("%7E", "~");
  }

  /** Escapes all but the slashes. */
  public static String escapePath(String path) {
    return Arrays.stream(path.split("/", -1)).map(Urls::escape).collect(Collectors.joining("/"));
  }

  /** A query or a form, in the map's order. */
  public static String form(Map<String, String> fields) {
    StringJoiner form = new StringJoiner("&");
    fields.forEach((name, value) -> form.add(escape(name) + "=" + escape(value)));
    return form.toString();
  }

  /** Adds an object's name to the path, where "." and ".." are segments like any other. */
  public static HttpUrl below(HttpUrl base, String name) {
    HttpUrl.Builder url = base.newBuilder();
    // Each public way to set a path resolves those segments, and would reach another object.
    List<String> segments = url.getEncodedPathSegments$okhttp();
    if (segments.getLast().isEmpty()) {
      segments.removeLast();
    }
    segments.addAll(List.of(escapePath(name).split("/", -1)));
    return url.build();
  }
}
