package dev.loam.functions.yaml;

import dev.loam.values.NumberValue;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides what a scalar's text means, by Terraform's mixture of YAML 1.1 and 1.2. */
final class YamlScalars {
  static final String TAG_PREFIX = "tag:yaml.org,2002:";
  static final String UNSUPPORTED_TAG = "only the standard tags, such as !!str, are supported";

  private static final Set<String> TAGS =
      Set.of("str", "bool", "int", "float", "null", "timestamp", "binary");
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\.\\d+|\\d+(\\.\\d*)?)([eE][-+]?\\d+)?");
  private static final Pattern RADIX = Pattern.compile("0o[0-7]+|0x[0-9a-fA-F]+");
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "(\\d{4})-(\\d\\d?)-(\\d\\d?)(?:([Tt]|"
              + " +)(\\d\\d?):(\\d\\d?):(\\d\\d?)(?:[.,]\\d+)?(Z|[-+](?:[01]\\d|2[0-4]):[0-5]\\d)?)?");

  private YamlScalars() {}

  /** The tag is empty if there is none. */
  static Value resolve(String text, String fullTag, boolean quoted) {
    String tag = fullTag.startsWith(TAG_PREFIX) ? fullTag.substring(TAG_PREFIX.length()) : "";
    if (!fullTag.isEmpty() && !TAGS.contains(tag)) {
      throw new ValueException(UNSUPPORTED_TAG);
    }
    if (tag.equals("binary")) {
      requireBase64(text);
    }
    boolean special = text.isEmpty() || "+-0123456789yYnNtTfFoO~.".indexOf(text.charAt(0)) >= 0;
    if (tag.equals("str") || tag.equals("binary") || (quoted && special)) {
      return Value.of(text);
    }
    Value value = special ? interpret(text, tag) : null;
    if (value == null && tag.equals("null")) {
      return Value.NULL;
    }
    if (value == null && !tag.isEmpty()) {
      throw new ValueException("a scalar is not what its !!" + tag + " tag says");
    }
    return value == null ? Value.of(text) : value;
  }

  private static @Nullable Value interpret(String text, String tag) {
    return switch (text) {
      case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE" -> Value.TRUE;
      case "n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE" ->
          Value.FALSE;
      case "", "~", "null", "Null", "NULL" -> Value.NULL;
      case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF" -> NumberValue.POSITIVE_INFINITY;
      case "-.inf", "-.Inf", "-.INF" -> NumberValue.NEGATIVE_INFINITY;
      case ".nan", ".NaN", ".NAN" -> throw new ValueException("the language has no not-a-number");
      case String _ when RADIX.matcher(text).matches() ->
          unsigned(text.substring(2), text.charAt(1) == 'x' ? 16 : 8);
      case String _ when DECIMAL.matcher(text).matches() -> NumberValue.parse(text).orElse(null);
      default -> tag.isEmpty() || tag.equals("timestamp") ? timestamp(text) : null;
    };
  }

  private static Value unsigned(String digits, int radix) {
    try {
      return NumberValue.of(
          new BigInteger(Long.toUnsignedString(Long.parseUnsignedLong(digits, radix))));
    } catch (NumberFormatException tooLarge) {
      throw new ValueException("an octal or hexadecimal number must fit in 64 bits");
    }
  }

  /**
   * A date, a date with a time and zone after T, or a date with a time and no zone after a space.
   */
  private static @Nullable Value timestamp(String text) {
    Matcher parts = TIMESTAMP.matcher(text);
    if (!parts.matches() || "T".equalsIgnoreCase(parts.group(4)) != (parts.group(8) != null)) {
      return null;
    }
    IntUnaryOperator field =
        group -> parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    String zone = parts.group(8) == null || parts.group(8).endsWith("00:00") ? "Z" : parts.group(8);
    try {
      LocalDateTime time =
          LocalDateTime.of(
              field.applyAsInt(1),
              field.applyAsInt(2),
              field.applyAsInt(3),
              field.applyAsInt(5),
              field.applyAsInt(6),
              field.applyAsInt(7));
      return Value.of(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time) + zone);
    } catch (DateTimeException notADate) {
      return null;
    }
  }

  private static void requireBase64(String text) {
    String bare = text.replace("\n", "").replace("\r", "");
    if (bare.length() % 4 != 0 || !bare.matches("[A-Za-z0-9+/]*={0,2}")) {
      throw new ValueException("a !!binary scalar is not Base64");
    }
  }
}
