package dev.loam.functions.yaml;

import dev.loam.values.MappingValue;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.codec.Json;
import dev.loam.values.convert.Conversions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;

/** Reads one YAML document as tuples, objects and scalars. Failures are {@link ValueException}s. */
public final class YamlReader {
  /** Aliases of aliases multiply, so a few lines could otherwise fill the memory. */
  private static final long MAX_ALIASED_NODES = 10_000_000;

  private final Parser parser;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long nodes;
  private long aliasedNodes;

  private record Anchored(Value value, long nodes) {}

  private YamlReader(String source) {

    parser = new ParserImpl(new YamlText(source), new LoaderOptions());
  }

  public static Value read(String source) {
    if (source.startsWith("%YAML")
        && !source.substring("%YAML".length()).stripLeading().startsWith("1.1")) {
      throw new ValueException("a %YAML directive may name only version 1.1");
    }
    try {
      return new YamlReader(source).document();
    } catch (MarkedYAMLException failure) {
      // The library's own message quotes the text, which may be secret.
      throw error(
          failure.getProblemMark(), "the text is not valid YAML; check its indentation and quotes");
    } catch (YAMLException | IllegalArgumentException failure) {
      throw new ValueException("the text is not valid YAML");
    }
  }

  private Value document() {
    parser.getEvent();
    if (!parser.getEvent().is(Event.ID.DocumentStart)) {
      throw new ValueException("the text holds no YAML document");
    }
    Value value = node(0);
    parser.getEvent();
    if (!parser.checkEvent(Event.ID.StreamEnd)) {
      throw error(
          parser.peekEvent().getStartMark(),
          "a second document starts, but only one can be decoded");
    }
    return value;
  }

  private Value node(int depth) {
    NodeEvent event = (NodeEvent) parser.getEvent();
    if (event instanceof AliasEvent) {
      return alias(event);
    }
    if (depth > Json.MAX_DEPTH) {
      throw error(
          event.getStartMark(), "collections nest more than " + Json.MAX_DEPTH + " levels deep");
    }
    long before = nodes++;
    anchors.remove(event.getAnchor());
    Value value =
        event instanceof ScalarEvent scalar
            ? scalar(scalar)
            : collection((CollectionStartEvent) event, depth + 1);
    if (event.getAnchor() != null) {
      anchors.put(event.getAnchor(), new Anchored(value, nodes - before));
    }
    return value;
  }

  private Value alias(NodeEvent event) {
    Anchored anchored = anchors.get(event.getAnchor());
    if (anchored == null) {
      throw error(event.getStartMark(), "an alias names no anchor whose value is complete by then");
    }
    nodes += anchored.nodes;
    aliasedNodes += anchored.nodes;
    if (aliasedNodes > MAX_ALIASED_NODES) {
      throw error(
          event.getStartMark(), "aliases stand for more than " + MAX_ALIASED_NODES + " values");
    }
    return anchored.value;
  }

  private static Value scalar(ScalarEvent event) {
    try {
      boolean quoted = event.isDQuoted() || event.isSQuoted();
      if (!quoted && !event.isPlain() && event.getTag() == null) {
        return event.getValue().isEmpty() ? Value.nullOf(Type.STRING) : Value.of(event.getValue());
      }
      if (event
          .getValue()
          .codePoints()
          .anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
        throw new ValueException("an escape stands for half of a surrogate pair");
      }
      return YamlScalars.resolve(
          event.getValue(), Objects.requireNonNullElse(event.getTag(), ""), quoted);
    } catch (ValueException failure) {
      throw error(event.getStartMark(), failure.getMessage());
    }
  }

  private Value collection(CollectionStartEvent event, int depth) {
    boolean mapping = event instanceof MappingStartEvent;
    if (event.getTag() != null
        && !event.getTag().equals(YamlScalars.TAG_PREFIX + (mapping ? "map" : "seq"))) {
      throw error(event.getStartMark(), YamlScalars.UNSUPPORTED_TAG);
    }
    Value value = mapping ? mapping(depth) : sequence(depth);
    parser.getEvent();
    return value;
  }

  private Value sequence(int depth) {
    List<Value> elements = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      elements.add(node(depth));
    }
    return Value.tuple(elements);
  }

  private Value mapping(int depth) {
    NameMap.Builder<Value> entries = NameMap.builder();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      Event start = parser.peekEvent();
      Value key = node(depth);
      Value value = node(depth);
      if (start instanceof AliasEvent || key.isNull() || !(key.type() instanceof Type.Primitive)) {
        throw error(
            start.getStartMark(), "a key must be a string, number or bool written in place");
      }
      if (key.equals(Value.of("<<"))) {
        if (!(value instanceof MappingValue merged)) {
          throw error(start.getStartMark(), "<< can merge only a single mapping");
        }
        entries.putAll(merged.entries());
      } else {
        entries.put(Conversions.convert(key, Type.STRING).asString(), value);
      }
    }
    return Value.object(entries.build());
  }

  private static ValueException error(Mark place, String problem) {
    return new ValueException(
        "at line "
            + (place.getLine() + 1)
            + ", column "
            + (place.getColumn() + 1)
            + ", "
            + problem);
  }
}
