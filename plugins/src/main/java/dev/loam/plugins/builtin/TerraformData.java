package dev.loam.plugins.builtin;

import dev.loam.model.Bytes;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.state.StoredAttributes;
import dev.loam.values.NameMap;
import dev.loam.values.Refinement;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** {@code terraform_data}: a value that lives only in the state. */
final class TerraformData {
  static final String TYPE = "terraform_data";
  static final ObjectSchema IDENTITY =
      ObjectSchema.of(
          Map.of(
              "id",
              BuiltinSchema.described(
                  AttributeSchema.required(Type.STRING), "The object's id.", false)));
  static final ResourceSchema SCHEMA =
      new ResourceSchema(
          0,
          ObjectSchema.of(
              Map.of(
                  "id", AttributeSchema.computed(Type.STRING),
                  "input", AttributeSchema.optional(Type.ANY),
                  "output", AttributeSchema.computed(Type.ANY),
                  "triggers_replace", AttributeSchema.optional(Type.ANY))),
          0,
          IDENTITY);

  private TerraformData() {}

  static Provider.Planned plan(Value prior, Value proposed) {
    Value planned = proposed;
    List<ValuePath> replacePaths = List.of();
    if (!proposed.isNull()) {
      Value input = proposed.attribute("input");
      Value triggers = proposed.attribute("triggers_replace");
      if (!prior.isNull() && !prior.attribute("triggers_replace").equals(triggers)) {
        replacePaths = List.of(ValuePath.ROOT.attribute("triggers_replace"));
      }
      if (prior.isNull() || !replacePaths.isEmpty()) {
        planned =
            of(
                Value.unknown(Type.STRING, Refinement.NOT_NULL),
                input,
                input.isNull() ? Value.NULL : Value.unknown(input.type()),
                triggers);
      } else if (!prior.attribute("input").equals(input)) {
        planned = of(proposed.attribute("id"), input, Value.unknown(input.type()), triggers);
      }
    }
    return new Provider.Planned(remote(planned), replacePaths, false);
  }

  static RemoteObject apply(Value planned) {
    if (planned.isNull()) {
      return remote(planned);
    }
    Value id = planned.attribute("id");
    Value input = planned.attribute("input");
    Value output = planned.attribute("output");
    return remote(
        of(
            id.isKnown() ? id : Value.of(UUID.randomUUID().toString()),
            input,
            output.isKnown() ? output : input,
            planned.attribute("triggers_replace")));
  }

  static RemoteObject imported(Value id) {
    return remote(of(id, Value.NULL, Value.NULL, Value.NULL));
  }

  static RemoteObject fromNullResource(Bytes attributes) {
    Value source =
        StoredAttributes.decode(
            attributes, Type.object(Map.of("id", Type.STRING, "triggers", Type.map(Type.STRING))));
    Value triggers = source.attribute("triggers");
    return remote(
        of(
            source.attribute("id"),
            Value.NULL,
            Value.NULL,
            triggers.isNull() ? Value.NULL : Value.object(triggers.entries())));
  }

  private static Value of(Value id, Value input, Value output, Value triggers) {
    return Value.object(
        NameMap.<Value>builder()
            .put("id", id)
            .put("input", input)
            .put("output", output)
            .put("triggers_replace", triggers)
            .build());
  }

  private static RemoteObject remote(Value value) {
    return new RemoteObject(value, Bytes.EMPTY, Value.NULL);
  }
}
