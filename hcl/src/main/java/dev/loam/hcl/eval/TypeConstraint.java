package dev.loam.hcl.eval;

import dev.loam.values.Internal;
import dev.loam.values.MappingValue;
import dev.loam.values.MarkedValue;
import dev.loam.values.NameMap;
import dev.loam.values.Refinement;
import dev.loam.values.SequenceValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.Values;
import dev.loam.values.convert.Conversions;
import java.util.ArrayList;
import java.util.List;

/**
 * A type constraint, with the defaults of its optional attributes.
 *
 * @param defaults for an object, the default of each optional attribute that has one
 * @param children the constraints inside this one that have defaults somewhere: by attribute name,
 *     by a tuple's index, or under the empty name for a collection's elements
 */
public record TypeConstraint(Type type, NameMap<Value> defaults, NameMap<TypeConstraint> children) {
  public static final TypeConstraint ANY = of(Type.ANY);

  public static TypeConstraint of(Type type) {
    return new TypeConstraint(type, NameMap.of(), NameMap.of());
  }

  boolean hasDefaults() {
    return !defaults.isEmpty() || !children.isEmpty();
  }

  /**
   * Fills in the defaults, then converts. Throws {@link ValueException} if the value does not fit.
   */
  public Value apply(Value value) {
    return Conversions.convert(withDefaults(value), type);
  }

  /** Gives each optional attribute that is absent or null its default. */
  @Internal
  public Value withDefaults(Value value) {
    if (!hasDefaults()) {
      return value;
    }
    return switch (value) {
      case MarkedValue marked -> withDefaults(marked.inner()).withMarks(marked.marks());
      case SequenceValue sequence -> inSequence(sequence);
      case MappingValue mapping -> inMapping(mapping);
      default -> value;
    };
  }

  private Value inSequence(SequenceValue sequence) {
    List<Value> elements = new ArrayList<>(sequence.elements().size());
    for (Value element : sequence.elements()) {
      elements.add(
          inChild(type instanceof Type.TupleType ? String.valueOf(elements.size()) : "", element));
    }
    return elements.isEmpty() ? sequence : likeOriginal(sequence, Value.tuple(elements), elements);
  }

  private Value inMapping(MappingValue mapping) {
    NameMap.Builder<Value> entries = NameMap.builder();
    mapping
        .entries()
        .forEach((name, entry) ->
            entries.put(name, inChild(type instanceof Type.ObjectType ? name : "", entry)));
    defaults.forEach((name, fallback) -> {
      Value given = mapping.entries().get(name);
      if (given == null || given.isNull()) {
        entries.put(name, inChild(name, fallback));
      } else if (!fallback.isNull() && !Refinement.of(given).notNull()) {
        // An unknown that may be null may turn out to be the default, so no other fact is kept.
        entries.put(
            name, Value.unknown(given.type(), Refinement.NOT_NULL).withMarks(given.marks()));
      }
    });
    NameMap<Value> filled = entries.build();
    return filled.isEmpty()
        ? mapping
        : likeOriginal(mapping, Value.object(filled), filled.values());
  }

  private Value inChild(String name, Value value) {
    TypeConstraint child = children.get(name);
    return child == null ? value : child.withDefaults(value);
  }

  /** A collection stays one as long as its elements still share a type. */
  private static Value likeOriginal(Value original, Value structure, List<Value> elements) {
    if (!(original.type() instanceof Type.CollectionType collection)) {
      return structure;
    }
    Type element = Conversions.unify(Values.typesOf(elements));
    try {
      return element == null
          ? structure
          : Conversions.convert(structure, collection.withElement(element));
    } catch (ValueException _) {
      return structure;
    }
  }
}
