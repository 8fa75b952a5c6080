package dev.loam.views.diff;

import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.Nesting;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compares objects by their schema: blocks, nested attributes and write-only attributes. */
final class SchemaDiffer {
  private SchemaDiffer() {}

  static Diff body(Sides given, ObjectSchema schema) {
    if (given.sensitive()) {
      return ValueDiffer.sensitive(given, true, body(given.revealed(), schema));
    }
    if (given.unknown()) {
      return ValueDiffer.unknown(given, old -> body(withUnknownAttributes(old, schema), schema));
    }
    Sides sides = beyondOldSdk(schema) ? given.exactly() : given;
    NameMap<Diff> attributes =
        ValueDiffer.attributes(sides, schema.attributes(), SchemaDiffer::attribute);
    PartChange change = ValueDiffer.total(sides, attributes.values());
    var blocks = NameMap.<Diff.Blocks>builder();
    for (Map.Entry<String, NestedSchema> type : schema.blocks().entrySet()) {
      Sides ofType = sides.entry(type.getKey());
      if (!ofType.vacant()
          || (ofType.wasSensitive() != ofType.isSensitive()
              && ofType.before() != null
              && ofType.after() != null)) {
        Diff.Blocks compared = blocks(ofType, type.getValue());
        blocks.put(type.getKey(), compared);
        change = change.including(compared.change());
      }
    }
    return new Diff.Body(
        change,
        sides.replaces(),
        withWriteOnly(attributes, schema, change, _ -> sides),
        blocks.build());
  }

  private static Diff.Blocks blocks(Sides sides, NestedSchema schema) {
    if (schema.nesting().isSingular()) {
      Diff only = body(sides, schema.object());
      return new Diff.Blocks(only.change(), false, List.of(only), List.of());
    }
    Function<Sides, Diff> compare =
        block -> body(sides.sensitive() ? block.within(sides) : block, schema.object());
    Sides known = sides.unknown() ? sides.withoutAfter() : sides;
    List<Diff> each = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    if (sides.unknown()) {
      Diff unknown =
          new Diff.Unknown(
              Sides.isNothing(sides.before()) ? PartChange.ADD : PartChange.UPDATE, false, null);
      each.add(sides.sensitive() ? ValueDiffer.sensitive(sides, true, unknown) : unknown);
    }
    switch (schema.nesting()) {
      case MAP -> {
        NameMap<Diff> members = ValueDiffer.entries(known, false, true, true, compare).members();
        each.addAll(members.values());
        labels.addAll(members.keySet());
      }
      case SET -> each.addAll(ValueDiffer.set(known, true, compare).elements());
      default ->
          each.addAll(
              ValueDiffer.items(known, false, false, true, ValueDiffer.byPosition(known), compare)
                  .elements());
    }
    // A change in the sensitivity of all the blocks does not by itself make their parent change.
    List<Diff> counted =
        each.stream()
            .filter(block ->
                !(sides.sensitive()
                    && block instanceof Diff.Sensitive hidden
                    && hidden.sameValue()))
            .toList();
    return new Diff.Blocks(ValueDiffer.total(sides, counted), sides.replaces(), each, labels);
  }

  private static Diff attribute(Sides sides, AttributeSchema schema) {
    NestedSchema nested = schema.nested();
    return nested == null
        ? ValueDiffer.typed(sides, schema.type())
        : nested(sides, nested.nesting(), nested.object());
  }

  private static Diff nested(Sides sides, Nesting nesting, ObjectSchema schema) {
    if (sides.sensitive()) {
      return ValueDiffer.sensitive(sides, false, nested(sides.revealed(), nesting, schema));
    }
    if (sides.unknown()) {
      return ValueDiffer.unknown(
          sides,
          old ->
              nested(
                  nesting.isSingular() ? withUnknownAttributes(old, schema) : old,
                  nesting,
                  schema));
    }
    Function<Sides, Diff> object = element -> nested(element, Nesting.SINGLE, schema);
    return switch (nesting) {
      case LIST ->
          ValueDiffer.items(
              sides, sides.replaces(), false, true, ValueDiffer.byPosition(sides), object);
      case SET -> ValueDiffer.set(sides, true, object);
      case MAP -> ValueDiffer.entries(sides, sides.replaces(), true, true, object);
      case SINGLE, GROUP -> {
        NameMap<Diff> members =
            ValueDiffer.attributes(sides, schema.attributes(), SchemaDiffer::attribute);
        PartChange change = ValueDiffer.total(sides, members.values());
        yield new Diff.Entries(
            change,
            sides.replaces(),
            false,
            true,
            withWriteOnly(members, schema, change, sides::attribute));
      }
    };
  }

  /**
   * The attributes of an object that becomes unknown are shown as becoming unknown, not as removed.
   */
  private static Sides withUnknownAttributes(Sides old, ObjectSchema schema) {
    return old.with(
        old.before(),
        Value.object(
            schema
                .attributes()
                .mapValues((_, attribute) -> attribute.writeOnly() ? Value.NULL : Value.DYNAMIC)));
  }

  /** A write-only attribute has no value to compare, so it comes and goes with its object. */
  private static NameMap<Diff> withWriteOnly(
      NameMap<Diff> attributes,
      ObjectSchema schema,
      PartChange change,
      Function<String, Sides> describedBy) {
    NameMap<Diff> all = attributes;
    for (int i = 0; i < schema.attributes().size(); i++) {
      if (schema.attributes().valueAt(i).writeOnly()) {
        String name = schema.attributes().keyAt(i);
        all =
            all.with(
                name,
                new Diff.WriteOnly(
                    change == PartChange.UPDATE ? PartChange.NONE : change,
                    describedBy.apply(name).replaces(),
                    describedBy.apply(name).sensitive()));
      }
    }
    return all;
  }

  /** Whether the schema uses something that the old SDK cannot express. */
  private static boolean beyondOldSdk(ObjectSchema schema) {
    for (NestedSchema block : schema.blocks().values()) {
      if (block.nesting() == Nesting.MAP || block.nesting() == Nesting.GROUP) {
        return true;
      }
    }
    for (AttributeSchema attribute : schema.attributes().values()) {
      Type type = attribute.type();
      Type element = elementOf(type);
      Type inner = element == null ? null : elementOf(element);
      if (attribute.nested() != null
          || type.hasAny()
          || type instanceof Type.TupleType
          || type instanceof Type.ObjectType
          || (inner != null && !(inner instanceof Type.Primitive))) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable Type elementOf(Type type) {
    return type instanceof Type.CollectionType collection ? collection.element() : null;
  }
}
