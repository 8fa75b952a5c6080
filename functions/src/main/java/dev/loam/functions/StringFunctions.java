package dev.loam.functions;

import static dev.loam.functions.Definitions.MAX_GENERATED;
import static dev.loam.functions.Definitions.STRING_LIST;
import static dev.loam.functions.Definitions.neverNull;
import static dev.loam.functions.Definitions.onText;
import static dev.loam.functions.Definitions.onTexts;
import static dev.loam.functions.Definitions.refusal;
import static dev.loam.functions.Definitions.stringList;
import static dev.loam.functions.Definitions.undefined;
import static dev.loam.functions.Definitions.whole;

import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.Parameter;
import dev.loam.values.Graphemes;
import dev.loam.values.Refinement;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.Whitespace;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** Cutting, joining and changing text. */
final class StringFunctions {
  private StringFunctions() {}

  static Function create(String name) {
    return switch (name) {
      case "chomp" ->
          onText("Removes line endings from the end of a string.", "str", StringFunctions::chomp);
      case "lower" ->
          onText(
              "Changes letters to lower case.",
              "str",
              text -> mapPoints(text, Character::toLowerCase));
      case "upper" ->
          onText(
              "Changes letters to upper case.",
              "str",
              text -> mapPoints(text, Character::toUpperCase));
      case "strrev" ->
          onText(
              "Reverses the characters of a string.",
              "str",
              text -> String.join("", Graphemes.split(text).reversed()));
      case "title" ->
          onText("Capitalises the first letter of each word.", "str", StringFunctions::title);
      case "trimspace" ->
          onText("Removes white space from both ends of a string.", "str", Whitespace::strip);
      case "trim" ->
          onTexts(
              "Removes the given characters from both ends of a string.",
              "str",
              "cutset",
              (text, cut) -> trim(text, point -> cut.indexOf(point) >= 0));
      case "trimprefix" ->
          onTexts(
              "Removes a prefix, if the string has it.",
              "str",
              "prefix",
              (text, prefix) -> text.startsWith(prefix) ? text.substring(prefix.length()) : text);
      case "trimsuffix" ->
          onTexts(
              "Removes a suffix, if the string has it.",
              "str",
              "suffix",
              (text, suffix) ->
                  text.endsWith(suffix)
                      ? text.substring(0, text.length() - suffix.length())
                      : text);
      case "startswith" ->
          neverNull("Tells whether a string starts with a prefix.")
              .parameter(Parameter.of("str", Type.STRING).orUnknown())
              .parameter("prefix", Type.STRING)
              .returns(Type.BOOL)
              .build((arguments, _) -> startsWith(arguments.get(0), arguments.get(1).asString()));
      case "endswith" ->
          test(neverNull("Tells whether a string ends with a suffix."), "suffix", String::endsWith);
      case "strcontains" ->
          test(
              Function.builder("Tells whether a string contains another."),
              "substr",
              String::contains);
      case "indent" ->
          neverNull("Puts spaces before every line but the first.")
              .parameter("spaces", Type.NUMBER)
              .parameter("str", Type.STRING)
              .returns(Type.STRING)
              .build((arguments, _) -> indent(whole(arguments, 0), arguments.get(1).asString()));
      case "join" ->
          neverNull("Joins the strings of one or more lists with a separator.")
              .parameter("separator", Type.STRING)
              .variadic(Parameter.of("lists", STRING_LIST))
              .returns(Type.STRING)
              .build((arguments, _) -> join(arguments));
      case "split" ->
          neverNull("Cuts a string at each separator.")
              .parameter("separator", Type.STRING)
              .parameter("str", Type.STRING)
              .returns(STRING_LIST)
              .build((arguments, _) ->
                  stringList(split(arguments.get(0).asString(), arguments.get(1).asString())));
      case "substr" ->
          neverNull(
                  "Takes characters from an offset. A negative offset counts from the end; a"
                      + " negative length takes the rest.")
              .parameter("str", Type.STRING)
              .parameter("offset", Type.NUMBER)
              .parameter("length", Type.NUMBER)
              .returns(Type.STRING)
              .build((arguments, _) ->
                  substring(arguments.get(0).asString(), whole(arguments, 1), whole(arguments, 2)));
      default -> throw undefined(name);
    };
  }

  private static Function test(
      Function.Builder builder, String second, BiPredicate<String, String> test) {
    return builder
        .parameter("str", Type.STRING)
        .parameter(second, Type.STRING)
        .returns(Type.BOOL)
        .build((arguments, _) ->
            Value.of(test.test(arguments.get(0).asString(), arguments.get(1).asString())));
  }

  private static String chomp(String text) {
    int end = text.length();
    while (end > 0 && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
      end--;
    }
    return text.substring(0, end);
  }

  private static String mapPoints(String text, IntUnaryOperator mapping) {
    StringBuilder mapped = new StringBuilder(text.length());
    text.codePoints().forEach(point -> mapped.appendCodePoint(changeCase(point, mapping)));
    return mapped.toString();
  }

  private static int changeCase(int point, IntUnaryOperator mapping) {
    int changed = mapping.applyAsInt(point);
    return isNewerThanUnicode15(point) || isNewerThanUnicode15(changed) ? point : changed;
  }

  /** Cased letters that Java knows and Terraform does not. */
  private static boolean isNewerThanUnicode15(int point) {
    return point == 0x1C89
        || (point >= 0xA7CB && point <= 0xA7CD)
        || (point >= 0xA7DA && point <= 0xA7DC)
        || (point >= 0x10D50 && point <= 0x10D85);
  }

  private static String title(String text) {
    StringBuilder titled = new StringBuilder(text.length());
    boolean startsWord = true;
    for (int point : text.codePoints().toArray()) {
      titled.appendCodePoint(startsWord ? changeCase(point, Character::toTitleCase) : point);
      startsWord =
          point < 0x80 ? !Character.isLetterOrDigit(point) && point != '_' : Whitespace.is(point);
    }
    return titled.toString();
  }

  private static String trim(String text, IntPredicate cut) {
    int start = 0;
    int end = text.length();
    while (start < end && cut.test(text.codePointAt(start))) {
      start = text.offsetByCodePoints(start, 1);
    }
    while (start < end && cut.test(text.codePointBefore(end))) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(start, end);
  }

  private static Value startsWith(Value text, String prefix) {
    String certain = Refinement.of(text).prefix();
    return text.isKnown() || certain.length() >= prefix.length()
        ? Value.of(certain.startsWith(prefix))
        : Value.unknown(Type.BOOL);
  }

  private static Value indent(long spaces, String text) {
    if (spaces < 0) {
      throw refusal(0, "it must not be negative");
    }
    if (spaces > MAX_GENERATED / Math.max(1, text.chars().filter(unit -> unit == '\n').count())) {
      throw refusal(0, "it would add more than " + MAX_GENERATED + " spaces");
    }
    return Value.of(text.replace("\n", "\n" + " ".repeat((int) spaces)));
  }

  private static Value join(List<Value> arguments) {
    if (arguments.size() < 2) {
      throw refusal("at least one list is needed");
    }
    if (!arguments.stream().allMatch(Value::isWhollyKnown)) {
      return Value.unknown(Type.STRING);
    }
    StringJoiner joined = new StringJoiner(arguments.getFirst().asString());
    for (int i = 1; i < arguments.size(); i++) {
      List<Value> elements = arguments.get(i).elements();
      for (int position = 0; position < elements.size(); position++) {
        if (elements.get(position).isNull()) {
          throw refusal(i, "element " + position + " is null, and only strings can be joined");
        }
        joined.add(elements.get(position).asString());
      }
    }
    return Value.of(joined.toString());
  }

  private static List<String> split(String separator, String text) {
    if (separator.isEmpty()) {
      return text.codePoints().mapToObj(Character::toString).toList();
    }
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (int end = text.indexOf(separator); end >= 0; end = text.indexOf(separator, start)) {
      parts.add(text.substring(start, end));
      start = end + separator.length();
    }
    parts.add(text.substring(start));
    return parts;
  }

  private static Value substring(String text, long offset, long length) {
    int start = Graphemes.advance(text, 0, offset < 0 ? offset + Graphemes.count(text) : offset);
    // In Terraform a length of zero also takes the rest, if the offset is negative.
    boolean rest = length < 0 || (length == 0 && offset < 0);
    return Value.of(
        text.substring(start, rest ? text.length() : Graphemes.advance(text, start, length)));
  }
}
