package dev.loam.engine.evidence;

import dev.loam.config.decode.BodyLocator;
import dev.loam.config.tree.Resource;
import dev.loam.engine.object.Parts;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Evidence;
import dev.loam.hcl.source.Range;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Marks;
import dev.loam.values.SetValue;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.ValuePath;
import dev.loam.values.Values;
import dev.loam.values.codec.Json;
import dev.loam.values.codec.ValueJson;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/**
 * Lists the plain values in an object's configuration, and marks those that an error may be about.
 */
public final class SentArguments {
  private static final int MOST = 200;
  private static final int LONGEST_VALUE = 120;
  private static final int MOST_WORDS_IN_NAME = 4;

  private final Resource block;
  private final ObjectSchema schema;
  private final Secrets secrets;
  private final @Nullable ValuePath pointed;
  private final Set<String> phrases;
  private final List<Evidence.Argument> found = new ArrayList<>();

  private SentArguments(Resource block, ObjectSchema schema, Diagnostic error, Secrets secrets) {
    this.block = block;
    this.schema = schema;
    this.secrets = secrets;
    pointed = error.path() == null || error.path().isRoot() ? null : error.path();
    phrases = phrases(error.summary() + " " + error.detail());
  }

  /** {@code config} has its marks. */
  public static List<Evidence.Argument> of(
      Resource block, ObjectSchema schema, Value config, Diagnostic error, Secrets secrets) {
    SentArguments arguments = new SentArguments(block, schema, error, secrets);
    arguments.visit(
        schema.markSensitive(config, schema.writeOnlyPaths(config)), ValuePath.ROOT, false);
    return List.copyOf(arguments.found);
  }

  private void visit(Value value, ValuePath path, boolean named) {
    if (value.isNull()) {
      return;
    }
    // Keys of a value that is marked as a whole may be secret too.
    boolean hidden = value.marks() != Marks.NONE;
    Value inner = value instanceof StringValue(String text) ? embedded(text, value) : value;
    List<Value> children = hidden || !inner.isKnown() ? List.of() : Values.children(inner);
    if (children.isEmpty()) {
      add(value, path, named, hidden);
    }
    for (int i = 0; i < children.size(); i++) {
      ValuePath.Step step =
          inner instanceof SetValue ? new ValuePath.Index(Value.of(i)) : Values.stepTo(inner, i);
      String name = nameOf(step);
      // A list's name stands for its plain elements, but a block's does not for all that is in it.
      visit(
          children.get(i),
          path.append(step),
          name == null ? named : phrases.contains(squeeze(name)));
    }
  }

  private void add(Value value, ValuePath path, boolean named, boolean hidden) {
    boolean suspect =
        named || (pointed != null && (path.startsWith(pointed) || pointed.startsWith(path)));
    if ((suspect || found.size() < MOST)
        && found.size() < 2 * MOST
        && !path.isRoot()
        && BodyLocator.find(block.body(), schema, path) instanceof Range range) {
      found.add(
          new Evidence.Argument(
              Parts.spell(path),
              hidden ? null : show(value, secrets),
              narrow(range, path),
              suspect));
    }
  }

  /**
   * A value on one short line. Secrets go first, since half of one would no longer be recognised.
   */
  public static String show(Value value, Secrets secrets) {
    String text = value.isWhollyKnown() ? secrets.mask(value.toString()) : "(known after apply)";
    return text.codePointCount(0, text.length()) <= LONGEST_VALUE
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_VALUE)) + "…";
  }

  /** Many providers take a whole request as JSON text, and their errors name its fields. */
  private static Value embedded(String text, Value otherwise) {
    if (!text.stripLeading().startsWith("{")) {
      return otherwise;
    }
    try (JsonParser parser = Json.parser(text)) {
      return ValueJson.readImplied(parser);
    } catch (ValueException | JacksonException notJson) {
      return otherwise;
    }
  }

  /** Within an expression of several lines, goes to where the path's names are written as keys. */
  private static Range narrow(Range range, ValuePath path) {
    String text = range.text();
    if (text.indexOf('\n') < 0) {
      return range;
    }
    int at = 0;
    for (ValuePath.Step step : path.steps().subList(1, path.steps().size())) {
      if (nameOf(step) instanceof String name) {
        Matcher key =
            Pattern.compile("(?<![\\w.-])" + Pattern.quote(name) + "\"?\\s*[=:]").matcher(text);
        at = key.find(at) ? key.start() : at;
      }
    }
    return new Range(range.file(), range.start() + at, range.end());
  }

  private static @Nullable String nameOf(ValuePath.Step step) {
    return switch (step) {
      case ValuePath.Attribute(String name) -> name;
      case ValuePath.Index(StringValue key) -> key.text();
      case ValuePath.Index _ -> null;
    };
  }

  /**
   * The message's words and short runs of them, so that hostName and "host name" meet host_name.
   */
  private static Set<String> phrases(String message) {
    List<String> words =
        Pattern.compile("[\\p{L}\\p{N}_]+")
            .matcher(message)
            .results()
            .map(word -> squeeze(word.group()))
            .toList();
    Set<String> phrases = new HashSet<>();
    for (int from = 0; from < words.size(); from++) {
      for (int to = from + 1; to <= Math.min(words.size(), from + MOST_WORDS_IN_NAME); to++) {
        phrases.add(String.join("", words.subList(from, to)));
      }
    }
    return phrases;
  }

  private static String squeeze(String name) {
    return name.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "");
  }
}
