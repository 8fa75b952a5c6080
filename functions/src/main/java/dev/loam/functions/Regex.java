package dev.loam.functions;

import static dev.loam.functions.Definitions.refusal;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A compiled RE2 pattern, with the language's rules for matches and replacements. */
final class Regex {
  /** Matching may recurse once for each instruction, and any thread has room for this many. */
  private static final int SHALLOW_PROGRAM = 2000;

  private static final long STACK_BYTES_PER_INSTRUCTION = 512;

  private final Pattern pattern;
  private final NameMap<Integer> names;

  private Regex(String source, int argument) {
    try {
      pattern = Pattern.compile(RegexSource.prepare(source, argument));
    } catch (PatternSyntaxException failure) {
      throw refusal(argument, "it is not an RE2 regular expression: " + failure.getDescription());
    }
    names = NameMap.copyOf(pattern.namedGroups());
  }

  /** Spares a loop from compiling its pattern each time round. */
  static final class Cache {
    private static final int CAPACITY = 256;
    private final Map<String, Regex> compiled = new ConcurrentHashMap<>();

    /** Blames the argument at the given index if the pattern is malformed. */
    Regex compile(String source, int argument) {
      if (compiled.size() > CAPACITY) {
        compiled.clear();
      }
      return compiled.computeIfAbsent(source, _ -> new Regex(source, argument));
    }
  }

  Type matchType() {
    if (names.isEmpty()) {
      return pattern.groupCount() == 0
          ? Type.STRING
          : Type.tuple(Collections.nCopies(pattern.groupCount(), Type.STRING));
    }
    if (names.size() != pattern.groupCount()) {
      throw refusal(
          0,
          "either all of its groups or none must have names; write (?:...) for a group that"
              + " captures nothing");
    }
    return Type.object(names.mapValues((_, _) -> Type.STRING));
  }

  /** What the first matches captured, up to a number of them. */
  List<Value> find(String text, int most) {
    List<Value> matches = new ArrayList<>();
    forEachMatch(text, most, matcher -> matches.add(captured(matcher)));
    return matches;
  }

  String replaceAll(String text, String template) {
    StringBuilder result = new StringBuilder();
    int[] copied = {0};
    forEachMatch(
        text,
        Integer.MAX_VALUE,
        matcher -> {
          expand(template, matcher, result.append(text, copied[0], matcher.start()));
          copied[0] = matcher.end();
        });
    return result.append(text, copied[0], text.length()).toString();
  }

  private void forEachMatch(String text, int most, Consumer<Matcher> action) {
    if (pattern.programSize() <= SHALLOW_PROGRAM) {
      scan(text, most, action);
      return;
    }
    Thread.Builder roomy =
        Thread.ofPlatform().daemon().stackSize(STACK_BYTES_PER_INSTRUCTION * pattern.programSize());
    CompletableFuture.runAsync(() -> scan(text, most, action), roomy::start).join();
  }

  /** An empty match directly after another match does not count. */
  private void scan(String text, int most, Consumer<Matcher> action) {
    Matcher matcher = pattern.matcher(text);
    int previousEnd = -1;
    int from = 0;
    for (int tried = 0; tried < most && from <= text.length() && matcher.find(from); tried++) {
      int end = matcher.end();
      boolean empty = matcher.start() == end;
      if (!empty || end != previousEnd) {
        action.accept(matcher);
      }
      previousEnd = end;
      from = !empty ? end : end < text.length() ? text.offsetByCodePoints(end, 1) : end + 1;
    }
  }

  private Value captured(Matcher matcher) {
    if (!names.isEmpty()) {
      return Value.object(names.mapValues((_, index) -> group(matcher, index)));
    }
    return pattern.groupCount() == 0
        ? group(matcher, 0)
        : Value.tuple(
            IntStream.rangeClosed(1, pattern.groupCount())
                .mapToObj(index -> group(matcher, index))
                .toList());
  }

  private static Value group(Matcher matcher, int index) {
    String text = matcher.group(index);
    return text == null ? Value.nullOf(Type.STRING) : Value.of(text);
  }

  /** Fills in {@code $1}, <code>${name}</code> and {@code $$}. A name is as long as possible. */
  private void expand(String template, Matcher matcher, StringBuilder result) {
    int at = 0;
    while (at < template.length()) {
      char character = template.charAt(at++);
      if (character != '$' || template.startsWith("$", at)) {
        result.append(character);
        at += character == '$' ? 1 : 0;
        continue;
      }
      boolean braced = template.startsWith("{", at);
      int start = braced ? at + 1 : at;
      int end = start;
      while (end < template.length()
          && (Character.isLetterOrDigit(template.codePointAt(end))
              || template.charAt(end) == '_')) {
        end = template.offsetByCodePoints(end, 1);
      }
      if (end == start || (braced && !template.startsWith("}", end))) {
        result.append('$');
        continue;
      }
      int index = groupIndex(template.substring(start, end));
      if (index >= 0 && index <= pattern.groupCount()) {
        result.append(Objects.requireNonNullElse(matcher.group(index), ""));
      }
      at = braced ? end + 1 : end;
    }
  }

  private int groupIndex(String name) {
    boolean numeric =
        name.length() < 9 && name.chars().allMatch(unit -> unit >= '0' && unit <= '9');
    return numeric && (name.length() == 1 || !name.startsWith("0"))
        ? Integer.parseInt(name)
        : names.getOrDefault(name, -1);
  }
}
