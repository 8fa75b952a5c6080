package dev.loam.engine.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.format.Formatter;
import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ResourceName;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.NestedObjects;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.Nesting;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.ValuePath;
import dev.loam.values.codec.ValueJson;
import org.jspecify.annotations.Nullable;

/** Writes the resource block for an imported object that has none. */
final class ConfigWriter {
  private final StringBuilder text = new StringBuilder();

  private ConfigWriter() {}

  static String write(
      ResourceName name, @Nullable String provider, ObjectSchema schema, Value object) {
    ConfigWriter writer = new ConfigWriter();
    writer.text.append(
        "resource %s %s {\n".formatted(Literals.quote(name.type()), Literals.quote(name.name())));
    if (provider != null) {
      writer.text.append("provider = ").append(provider).append('\n');
    }
    writer.body(schema, object);
    return Formatter.format(
        new SourceFile("generated.tf", writer.text.append("}\n").toString()), new Diagnostics());
  }

  static String importBlock(InstanceAddress to, @Nullable String provider, Value identity) {
    StringBuilder text =
        new StringBuilder(
            "import {\nto = "
                + to
                + "\n"
                + (provider == null ? "" : "provider = " + provider + "\n")
                + "identity = {\n");
    identity
        .entries()
        .forEach((name, part) ->
            text.append(name)
                .append(" = ")
                .append(part.isNull() ? "null" : Literals.write(part))
                .append('\n'));
    return Formatter.format(
            new SourceFile("generated.tf", text.append("}\n}\n").toString()), new Diagnostics())
        .strip();
  }

  private void body(ObjectSchema schema, Value object) {
    schema
        .attributes()
        .forEach((name, attribute) -> {
          if (attribute.readOnly()
              || attribute.documentation().deprecated()
              || (attribute.computed() && object.attribute(name).isNull())) {
            return;
          }
          text.append(name).append(" = ");
          attribute(attribute, object.attribute(name));
          text.append('\n');
        });
    schema
        .blocks()
        .forEach((name, block) ->
            NestedObjects.forEach(
                block.nesting(),
                block.object().documentation().deprecated() ? Value.NULL : object.attribute(name),
                ValuePath.ROOT,
                (path, member) -> {
                  text.append(name);
                  if (block.nesting() == Nesting.MAP
                      && path.steps().getLast() instanceof ValuePath.Index(Value key)) {
                    text.append(' ').append(Literals.write(key));
                  }
                  text.append(" {\n");
                  body(block.object(), member);
                  text.append("}\n");
                }));
  }

  private void attribute(AttributeSchema attribute, Value value) {
    NestedSchema nested = attribute.nested();
    if (attribute.sensitive()) {
      text.append("null # sensitive");
    } else if (value.isNull()) {
      text.append("null");
    } else if (nested == null) {
      text.append(
          value instanceof StringValue(String string)
              ? jsonOrString(string)
              : Literals.write(value));
    } else if (nested.nesting().isSingular()) {
      object(nested.object(), value);
    } else {
      text.append(nested.nesting() == Nesting.MAP ? "{\n" : "[\n");
      NestedObjects.forEach(
          nested.nesting(),
          value,
          ValuePath.ROOT,
          (path, member) -> {
            if (nested.nesting() == Nesting.MAP
                && path.steps().getLast() instanceof ValuePath.Index(Value key)) {
              text.append(Literals.write(key)).append(" = ");
            }
            object(nested.object(), member);
            text.append(nested.nesting() == Nesting.MAP ? "\n" : ",\n");
          });
      text.append(nested.nesting() == Nesting.MAP ? "}" : "]");
    }
  }

  private void object(ObjectSchema schema, Value object) {
    if (object.isNull()) {
      text.append("null");
      return;
    }
    text.append("{\n");
    body(schema, object);
    text.append('}');
  }

  /** JSON reads better as a call to {@code jsonencode}. */
  private static String jsonOrString(String string) {
    if (string.startsWith("{") || string.startsWith("[")) {
      try {
        return "jsonencode("
            + Literals.write(ValueJson.decodeImplied(string.getBytes(UTF_8)))
            + ")";
      } catch (ValueException notJson) {
        return Literals.quote(string);
      }
    }
    return Literals.quote(string);
  }
}
