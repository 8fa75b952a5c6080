package dev.loam.config.decode;

import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.Nesting;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Gathers the nested blocks of one type into the value that their nesting asks for. */
record NestedBlocks(String type, NestedSchema schema, Range parent, Diagnostics diagnostics) {
  /** Each occurrence has its decoded object at the same index. */
  Value gather(List<Occurrence> occurrences, List<Value> objects) {
    Nesting nesting = schema.nesting();
    if (!nesting.isSingular()) {
      for (Occurrence occurrence : occurrences) {
        if (occurrence.placeholder() || (nesting == Nesting.MAP && occurrence.key() == null)) {
          return Value.unknown(schema.blockType());
        }
      }
    }
    checkCount(occurrences);
    if (objects.isEmpty()) {
      return schema.absentBlocks();
    }
    Type element = schema.object().type();
    return switch (nesting) {
      case SINGLE, GROUP -> objects.getFirst();
      case LIST -> element.hasAny() ? Value.tuple(objects) : Value.list(element, objects);
      case SET -> element.hasAny() ? unifiedSet(objects) : Value.set(element, objects);
      case MAP -> map(occurrences, objects, element);
    };
  }

  private void checkCount(List<Occurrence> occurrences) {
    if (schema.nesting() == Nesting.MAP) {
      return;
    }
    long most = schema.nesting().isSingular() ? 1 : schema.maximumItems();
    if (occurrences.size() < schema.minimumItems()) {
      diagnostics.error(
          "Too few " + type + " blocks",
          "At least " + schema.minimumItems() + " must be written here.",
          parent);
    } else if (most > 0 && occurrences.size() > most) {
      diagnostics.error(
          "Too many " + type + " blocks",
          "At most " + most + " may be written here.",
          occurrences.get((int) most).range());
    }
  }

  private Value unifiedSet(List<Value> objects) {
    try {
      return Conversions.convert(Value.tuple(objects), Type.set(Type.ANY));
    } catch (ValueException _) {
      diagnostics.error(
          "Inconsistent " + type + " blocks",
          "Each argument must have the same type in all of these blocks.",
          parent);
      return Value.unknown(schema.blockType());
    }
  }

  private Value map(List<Occurrence> occurrences, List<Value> objects, Type element) {
    Map<String, Value> entries = new HashMap<>();
    for (int i = 0; i < objects.size(); i++) {
      String key = Objects.requireNonNull(occurrences.get(i).key());
      if (entries.putIfAbsent(key, objects.get(i)) != null) {
        diagnostics.error(
            "Duplicate " + type + " block",
            "Another block already has the label " + Literals.quote(key) + ".",
            occurrences.get(i).range());
      }
    }
    return element.hasAny() ? Value.object(entries) : Value.map(element, entries);
  }
}
