package dev.loam.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.convert.Conversions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * The settings for a service, such as those of a backend block. Each method takes the environment
 * variables that stand in for a setting, in order. An empty text counts as unset.
 */
public record ServiceSettings(String subject, Value values, Surroundings surroundings) {
  /** The name to give for what only a variable can set. */
  public static final String NO_SETTING = "";

  private Value value(String name) {
    return values.isNull() ? Value.NULL : values.entries().getOrDefault(name, Value.NULL);
  }

  public boolean has(String name) {
    return !value(name).isNull() && !value(name).equals(Value.of(""));
  }

  public ServiceSettings nested(String name) {
    return new ServiceSettings(subject, value(name), surroundings);
  }

  public @Nullable String variable(String... variables) {
    return surroundings.variable(variables);
  }

  public @Nullable String text(String name, String... variables) {
    return has(name) ? value(name).asString() : variable(variables);
  }

  public String textOr(String fallback, String name, String... variables) {
    return requireNonNullElse(text(name, variables), fallback);
  }

  public String required(String name, String... variables) {
    if (text(name, variables) instanceof String text) {
      return text;
    }
    throw invalid(
        "It needs \""
            + name
            + "\""
            + (variables.length == 0
                ? "."
                : ", or the environment variable " + variables[0] + "."));
  }

  /** From now on the value is masked in errors and logs. */
  public @Nullable String secret(String name, String... variables) {
    String text = text(name, variables);
    if (text != null) {
      surroundings.secrets().add(text);
    }
    return text;
  }

  public boolean flagOr(boolean fallback, String name, String... variables) {
    if (has(name)) {
      return value(name).asBoolean();
    }
    return switch (requireNonNullElse(variable(variables), "").toLowerCase(Locale.ROOT)) {
      case "" -> fallback;
      case "1", "t", "true" -> true;
      case "0", "f", "false" -> false;
      default -> throw invalid(source(name, variables) + " must be true or false.");
    };
  }

  public boolean flag(String name, String... variables) {
    return flagOr(false, name, variables);
  }

  public int countOr(int fallback, String name, String... variables) {
    String digits =
        has(name) ? Conversions.convert(value(name), Type.STRING).asString() : variable(variables);
    if (digits != null && !digits.matches("\\d{1,9}")) {
      throw invalid(source(name, variables) + " must be a whole number, 0 or more.");
    }
    return digits == null ? fallback : Integer.parseInt(digits);
  }

  public List<String> texts(String name) {
    return has(name)
        ? value(name).elements().stream()
            .filter(each -> !each.isNull())
            .map(Value::asString)
            .toList()
        : List.of();
  }

  public Map<String, String> mapping(String name) {
    return has(name)
        ? value(name).entries().mapValues((_, each) -> each.isNull() ? "" : each.asString())
        : Map.of();
  }

  /** The text may hold a password, so the error does not quote it. */
  public HttpUrl url(String name, String text) {
    if (!text.strip().matches("(?is)https?://.*")) {
      throw invalid("\"" + name + "\" must be a URL that starts with http:// or https://.");
    }
    if (text.strip().matches("(?s)[^/]*//[^/].*") && HttpUrl.parse(text) instanceof HttpUrl url) {
      return url;
    }
    throw invalid(
        "\""
            + name
            + "\" needs a valid host, and no port above 65535. Percent-encode any special"
            + " characters in its login.");
  }

  /** What gave a value, for messages: the setting in quotes, or else one of its variables. */
  public String source(String name, String... variables) {
    return Stream.of(variables)
        .filter(variable -> !has(name) && variable(variable) != null)
        .findFirst()
        .orElse("\"" + name + "\"");
  }

  public Path path(String text) {
    if (text.indexOf('\0') >= 0) {
      throw invalid("A path cannot hold a NUL character.");
    }
    return surroundings.path(text);
  }

  /** The content of a file that a setting or a variable, {@code name}, points to. */
  public byte[] file(String name, String path) {
    try {
      return Files.readAllBytes(path(path));
    } catch (IOException e) {
      throw invalid(
          "The file that "
              + (name.matches("[a-z_.]+") ? "\"" + name + "\"" : name)
              + " names cannot be read: "
              + FileErrors.reason(e)
              + ".");
    }
  }

  /**
   * A credential in a file, without the byte order mark and line break that editors add. It is
   * masked as a {@link #secret} is.
   */
  public String secretIn(String name, String path) {
    String text = new String(file(name, path), UTF_8).replace("\uFEFF", "").strip();
    surroundings.secrets().add(text);
    return text;
  }

  /** The bytes of an AES-256 key. */
  public byte[] key(String name, String base64) {
    if (!base64.strip().matches("[A-Za-z0-9+/]{43}=")) {
      throw invalid("\"" + name + "\" must be 32 bytes in Base64.");
    }
    return Base64.getDecoder().decode(base64.strip());
  }

  public DiagnosticException invalid(String detail) {
    return new DiagnosticException("Invalid settings for " + subject, detail);
  }
}
