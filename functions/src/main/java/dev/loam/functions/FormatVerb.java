package dev.loam.functions;

import static dev.loam.functions.Definitions.refusal;

import dev.loam.values.Graphemes;
import dev.loam.values.NumberValue;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.Locale;
import java.util.OptionalLong;

/**
 * One verb of a format string, such as {@code %-8.2[1]f}.
 *
 * @param precision -1 if none is given
 * @param argument which value it formats, counting from one
 */
record FormatVerb(String flags, int width, int precision, int argument, char letter) {
  String apply(Value value) {
    if (value.isNull() && letter != 'v') {
      throw refusal(argument, "it is null, which only %v can format");
    }
    return switch (letter) {
      case 'v' -> padText(general(value));
      case 't' -> as(value, Type.BOOL).toString();
      case 's' -> padText(truncated(value));
      case 'q' -> padText(DocumentFunctions.json(Value.of(truncated(value))));
      case 'b', 'd', 'o', 'x', 'X' -> integer(as(value, Type.NUMBER).asNumber());
      default -> fraction(as(value, Type.NUMBER).asNumber());
    };
  }

  private boolean has(char flag) {
    return flags.indexOf(flag) >= 0;
  }

  private Value as(Value value, Type type) {
    try {
      return Conversions.convert(value, type);
    } catch (ValueException failure) {
      throw refusal(argument, "its verb " + failure.getMessage());
    }
  }

  private String general(Value value) {
    return switch (value) {
      case StringValue string when !has('#') -> string.text();
      case NumberValue number when !has('#') -> number.format('g', -1);
      default -> DocumentFunctions.json(value);
    };
  }

  private String truncated(Value value) {
    String text = as(value, Type.STRING).asString();
    return precision > 0 ? text.substring(0, Graphemes.advance(text, 0, precision)) : text;
  }

  private String padText(String text) {
    if (width == 0) {
      return text;
    }
    String padding = (has('0') ? "0" : " ").repeat(Math.max(0, width - Graphemes.count(text)));
    return has('-') ? text + padding : padding + text;
  }

  private String integer(NumberValue number) {
    if (!number.isInteger()) {
      throw refusal(argument, "its verb needs a whole number");
    }
    if (precision == 0 && number.signum() == 0) {
      return "";
    }
    int radix =
        switch (letter) {
          case 'b' -> 2;
          case 'o' -> 8;
          case 'd' -> 10;
          default -> 16;
        };
    String prefix = !has('#') || radix == 10 ? "" : radix == 8 ? "0" : "0" + letter;
    OptionalLong small = number.toLong();
    String digits =
        small.isPresent()
            ? Long.toUnsignedString(Math.abs(small.getAsLong()), radix)
            : number.toBigInteger().abs().toString(radix);
    digits = "0".repeat(Math.max(0, precision - digits.length())) + digits;
    return padNumber(
        sign(number.signum() < 0) + prefix, inCase(digits), has('0') && !has('-') && precision < 0);
  }

  private String fraction(NumberValue number) {
    if (number.isInfinite()) {
      return padNumber(number.signum() < 0 ? "-" : has(' ') ? " " : "+", "Inf", false);
    }
    char style = Character.toLowerCase(letter);
    String digits = number.abs().format(style, precision < 0 && style != 'g' ? 6 : precision);
    return padNumber(sign(number.hasMinusSign()), inCase(digits), has('0'));
  }

  private String inCase(String digits) {
    return Character.isUpperCase(letter) ? digits.toUpperCase(Locale.ROOT) : digits;
  }

  private String sign(boolean negative) {
    return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
  }

  private String padNumber(String sign, String digits, boolean zeros) {
    int missing = Math.max(0, width - sign.length() - digits.length());
    if (zeros) {
      return sign + "0".repeat(missing) + digits;
    }
    return has('-') ? sign + digits + " ".repeat(missing) : " ".repeat(missing) + sign + digits;
  }
}
