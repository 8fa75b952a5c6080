package dev.loam.engine.plan;

import dev.loam.engine.eval.Subject;
import dev.loam.model.provider.Reply;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.NestedObjects;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Value;

/** The arguments to write for an imported object, as its provider gives them or else by a guess. */
final class GeneratedArguments {
  private GeneratedArguments() {}

  static Value of(Subject subject, Value object) {
    if (!(subject.provider().generateConfig(subject.type(), object)
        instanceof Reply<Value> reply)) {
      return guess(subject.schema().object(), object, true);
    }
    Value arguments = subject.accept(reply);
    if (arguments.isNull() || !arguments.isWhollyKnown()) {
      throw subject.unusable(
          "Provider generated no configuration",
          "has a generated configuration that is null or not known");
    }
    return arguments;
  }

  /**
   * The old SDK calls every id optional, though it cannot be set, and stores "" for an unset
   * string.
   */
  private static Value guess(ObjectSchema schema, Value object, boolean top) {
    return object.isNull()
        ? object
        : Value.object(
            object
                .entries()
                .mapValues((name, value) -> {
                  if (schema.attributes().get(name) instanceof AttributeSchema attribute
                      && ((top && name.equals("id") && attribute.computed())
                          || (attribute.optional() && value.equals(Value.of(""))))) {
                    return Value.nullOf(value.type());
                  }
                  return schema.nested(name) instanceof NestedSchema nested
                      ? NestedObjects.map(
                          nested.nesting(),
                          value,
                          (_, member) -> guess(nested.object(), member, false))
                      : value;
                }));
  }
}
