package dev.loam.functions;

import static dev.loam.functions.Definitions.elementType;
import static dev.loam.functions.Definitions.neverNull;
import static dev.loam.functions.Definitions.refusal;
import static dev.loam.functions.Definitions.undefined;

import dev.loam.hcl.eval.Function;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.List;

/** Searching and replacing with RE2 regular expressions. */
final class RegexFunctions {
  private RegexFunctions() {}

  static Function create(String name) {
    Regex.Cache cache = new Regex.Cache();
    return switch (name) {
      case "regex" ->
          searching("Gives the first match of a pattern, or what its groups captured.")
              .returns(arguments -> matchType(cache, arguments.getFirst()))
              .build((arguments, _) ->
                  first(
                      cache.compile(arguments.get(0).asString(), 0), arguments.get(1).asString()));
      case "regexall" ->
          searching("Lists every match of a pattern, or what its groups captured.")
              .returns(arguments -> Type.list(matchType(cache, arguments.getFirst())))
              .build((arguments, type) ->
                  Value.list(
                      elementType(type),
                      cache
                          .compile(arguments.get(0).asString(), 0)
                          .find(arguments.get(1).asString(), Integer.MAX_VALUE)));
      case "replace" ->
          neverNull(
                  "Replaces each occurrence of a substring, or of a pattern written between"
                      + " slashes.")
              .parameter("str", Type.STRING)
              .parameter("substr", Type.STRING)
              .parameter("replace", Type.STRING)
              .returns(Type.STRING)
              .build((arguments, _) ->
                  Value.of(
                      replace(
                          cache,
                          arguments.get(0).asString(),
                          arguments.get(1).asString(),
                          arguments.get(2).asString())));
      default -> throw undefined(name);
    };
  }

  private static Function.Builder searching(String description) {
    return neverNull(description)
        .parameter("pattern", Type.STRING)
        .parameter("string", Type.STRING);
  }

  private static Type matchType(Regex.Cache cache, Value pattern) {
    return pattern.isKnown() ? cache.compile(pattern.asString(), 0).matchType() : Type.ANY;
  }

  private static Value first(Regex regex, String text) {
    List<Value> matches = regex.find(text, 1);
    if (matches.isEmpty()) {
      throw refusal("the pattern matches no part of the string");
    }
    return matches.getFirst();
  }

  private static String replace(Regex.Cache cache, String text, String sought, String replacement) {
    if (sought.length() > 1 && sought.startsWith("/") && sought.endsWith("/")) {
      return cache
          .compile(sought.substring(1, sought.length() - 1), 1)
          .replaceAll(text, replacement);
    }
    if (!sought.isEmpty()) {
      return text.replace(sought, replacement);
    }
    StringBuilder result = new StringBuilder(replacement);
    text.codePoints().forEach(point -> result.appendCodePoint(point).append(replacement));
    return result.toString();
  }
}
