package dev.loam.model.schema;

import dev.loam.values.MarkedPath;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The attributes and nested blocks of one object. */
public final class ObjectSchema {
  public static final ObjectSchema EMPTY = of(Map.of());

  private final NameMap<AttributeSchema> attributes;
  private final NameMap<NestedSchema> blocks;
  private final Documentation documentation;
  private final Type type;
  private final boolean holdsSensitive;
  private final boolean holdsWriteOnly;

  public ObjectSchema(
      NameMap<AttributeSchema> attributes,
      NameMap<NestedSchema> blocks,
      Documentation documentation) {
    this.attributes = attributes;
    this.blocks = blocks;
    this.documentation = documentation;
    Map<String, Type> types = new HashMap<>();
    attributes.forEach((name, attribute) -> types.put(name, attribute.type()));
    blocks.forEach((name, block) -> types.put(name, block.blockType()));
    type = Type.object(types);
    holdsSensitive = holds(AttributeSchema::sensitive, inner -> inner.holdsSensitive);
    holdsWriteOnly = holds(AttributeSchema::writeOnly, inner -> inner.holdsWriteOnly);
  }

  public static ObjectSchema of(Map<String, AttributeSchema> attributes) {
    return new ObjectSchema(NameMap.copyOf(attributes), NameMap.of(), Documentation.NONE);
  }

  public NameMap<AttributeSchema> attributes() {
    return attributes;
  }

  public NameMap<NestedSchema> blocks() {
    return blocks;
  }

  public Documentation documentation() {
    return documentation;
  }

  /** The object type that values of this schema conform to. */
  public Type type() {
    return type;
  }

  /**
   * The type that the attributes are written in, where those that are not required may be left out.
   */
  public Type writtenType() {
    Set<String> optional = new HashSet<>(attributes.keySet());
    optional.removeIf(name -> Objects.requireNonNull(attributes.get(name)).required());
    return new Type.ObjectType(attributes.mapValues((_, each) -> each.writtenType()), optional);
  }

  /** The schema inside the nested block or nested attribute of that name. */
  public @Nullable NestedSchema nested(String name) {
    AttributeSchema attribute = attributes.get(name);
    return attribute == null ? blocks.get(name) : attribute.nested();
  }

  /** The value of an empty body: null attributes and no blocks. */
  public Value emptyValue() {
    Map<String, Value> values = new HashMap<>();
    attributes.forEach((name, attribute) -> values.put(name, Value.nullOf(attribute.type())));
    blocks.forEach((name, block) -> values.put(name, block.absentBlocks()));
    return Value.object(values);
  }

  /** Where {@code value} has attributes that this schema calls sensitive, null ones included. */
  public List<ValuePath> sensitivePaths(Value value) {
    return paths(value, AttributeSchema::sensitive, inner -> inner.holdsSensitive);
  }

  public List<ValuePath> writeOnlyPaths(Value value) {
    return paths(value, AttributeSchema::writeOnly, inner -> inner.holdsWriteOnly);
  }

  /** {@code value} with its sensitive attributes marked, and also whatever is at {@code others}. */
  public Value markSensitive(Value value, List<ValuePath> others) {
    if (!holdsSensitive && others.isEmpty()) {
      return value;
    }
    return Values.mark(
        value,
        Stream.concat(sensitivePaths(value).stream(), others.stream())
            .map(path -> new MarkedPath(path, Marks.SENSITIVE))
            .toList());
  }

  private boolean holds(Predicate<AttributeSchema> wanted, Predicate<ObjectSchema> within) {
    for (AttributeSchema attribute : attributes.values()) {
      if (wanted.test(attribute)
          || (attribute.nested() != null && within.test(attribute.nested().object()))) {
        return true;
      }
    }
    return blocks.values().stream().anyMatch(block -> within.test(block.object()));
  }

  private List<ValuePath> paths(
      Value value, Predicate<AttributeSchema> wanted, Predicate<ObjectSchema> within) {
    List<ValuePath> found = new ArrayList<>();
    collect(value, ValuePath.ROOT, wanted, within, found);
    return found;
  }

  private void collect(
      Value value,
      ValuePath path,
      Predicate<AttributeSchema> wanted,
      Predicate<ObjectSchema> within,
      List<ValuePath> found) {
    if (!within.test(this) || value.isNull() || !value.isKnown()) {
      return;
    }
    value
        .entries()
        .forEach((name, member) -> {
          AttributeSchema attribute = attributes.get(name);
          NestedSchema nested = nested(name);
          if (attribute != null && wanted.test(attribute)) {
            found.add(path.attribute(name));
          } else if (nested != null && within.test(nested.object())) {
            NestedObjects.forEach(
                nested.nesting(),
                member,
                path.attribute(name),
                (at, object) -> nested.object().collect(object, at, wanted, within, found));
          }
        });
  }
}
