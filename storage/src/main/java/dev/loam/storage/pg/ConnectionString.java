package dev.loam.storage.pg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.net.ServiceSettings;
import dev.loam.net.tls.Tls;
import dev.loam.storage.store.LockInfo;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns libpq's connection strings and {@code PG} variables into what the JDBC driver takes. */
record ConnectionString(String server, String database, Properties properties, @Nullable Tls tls) {
  private static final Pattern URL =
      Pattern.compile(
          "postgres(?:ql)?://(?:([^:/?]*)(?::([^/?]*))?@)?(\\[[^]]*]|[^:/?]*)(?::(\\d*))?(?:/([^?]*))?(?:\\?(.*))?");
  private static final Pattern PAIR =
      Pattern.compile(
          "\\G\\s*([\\w.]+)\\s*=\\s*(?:'((?:[^'\\\\]|\\\\.)*+)'|((?:[^\\s\\\\]|\\\\.)*+))\\s*");

  static ConnectionString of(ServiceSettings settings) {
    Map<String, String> keys = new TreeMap<>();
    for (String key :
        List.of(
            "host",
            "port",
            "user",
            "password",
            "options",
            "sslmode",
            "sslcert",
            "sslkey",
            "sslrootcert",
            "connect_timeout",
            "dbname")) {
      keys.compute(
          key,
          (_, _) ->
              settings.variable(
                  key.equals("dbname") ? "PGDATABASE" : "PG" + key.toUpperCase(Locale.ROOT)));
    }
    if (!parse(requireNonNullElse(settings.secret("conn_str", "PG_CONN_STR"), "").strip(), keys)) {
      throw settings.invalid(
          "\"conn_str\" must be a postgres:// URL with its special characters percent-encoded, or"
              + " pairs such as host=db dbname=states.");
    }
    String host = requireNonNullElse(keys.remove("host"), "localhost");
    String port = requireNonNullElse(keys.remove("port"), "5432");
    if (!(host + ":" + port).matches("[\\w.:\\[\\]-]+:\\d+")) {
      throw settings.invalid(
          "loam reaches PostgreSQL by one host and port, not by a Unix socket or a list.");
    }
    keys.putIfAbsent("user", System.getProperty("user.name"));
    String database =
        requireNonNull(keys.containsKey("dbname") ? keys.remove("dbname") : keys.get("user"));
    if (!keys.containsKey("password")) {
      keys.put(
          "password",
          PasswordFile.find(
              settings, List.of(host, port, database, keys.getOrDefault("user", ""))));
    }
    settings.surroundings().secrets().add(keys.getOrDefault("password", ""));
    Tls tls = PostgresTls.of(settings, keys);
    Properties properties = new Properties();
    properties.setProperty("sslmode", "require");
    properties.setProperty("tcpKeepAlive", "true");
    properties.setProperty("logServerErrorDetail", "false");
    properties.setProperty("ApplicationName", "loam " + LockInfo.user());
    StringBuilder options = new StringBuilder();
    keys.forEach((key, value) -> {
      switch (key) {
        case "user", "password", "sslmode", "sslpassword" -> properties.setProperty(key, value);
        case "sslcert", "sslkey", "sslrootcert" ->
            properties.setProperty(key, settings.path(value).toString());
        case "connect_timeout" -> properties.setProperty("connectTimeout", value);
        case "channel_binding" -> properties.setProperty("channelBinding", value);
        case "application_name" -> properties.setProperty("ApplicationName", value);
        case "options" -> options.append(' ').append(value);
        // As in the peers, the rest are the server's to accept or refuse.
        default ->
            options.append(" -c ").append((key + "=" + value).replaceAll("[\\\\\\s]", "\\\\$0"));
      }
    });
    if (!options.isEmpty()) {
      properties.setProperty("options", options.toString().strip());
    }
    return new ConnectionString(
        (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + port,
        database,
        properties,
        tls);
  }

  private static boolean parse(String text, Map<String, String> keys) {
    Matcher url = URL.matcher(text);
    if (!url.matches()) {
      int end = 0;
      for (Matcher pair = PAIR.matcher(text); pair.find(); end = pair.end()) {
        keys.put(
            pair.group(1),
            requireNonNullElse(pair.group(2), pair.group(3)).replaceAll("\\\\(.)", "$1"));
      }
      return end == text.length();
    }
    try {
      List<String> names = List.of("user", "password", "host", "port", "dbname");
      for (int i = 0; i < names.size(); i++) {
        String part = url.group(i + 1);
        if (part != null && !part.isEmpty()) {
          keys.put(names.get(i), URLDecoder.decode(part.replace("+", "%2B"), UTF_8));
        }
      }
      for (String pair : requireNonNullElse(url.group(6), "").split("&")) {
        String[] sides = pair.split("=", 2);
        if (sides.length == 2) {
          keys.put(sides[0], URLDecoder.decode(sides[1], UTF_8));
        }
      }
      return true;
    } catch (IllegalArgumentException badEscape) {
      return false;
    }
  }

  @Override
  public String toString() {
    return "postgres://" + server + "/" + database;
  }
}
