package dev.loam.cli.project;

import dev.loam.cli.context.Context;
import dev.loam.config.decode.BodyDecoder;
import dev.loam.config.tree.BackendBlock;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Suggestions;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.storage.Backends;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.BackendType;
import dev.loam.values.MappingValue;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A backend's type, with settings that conform to its schema. */
public record BackendChoice(String type, Value settings) {
  public static final BackendChoice IMPLIED = new BackendChoice("local", Value.NULL);

  public Backend configure(Context context) {
    return Backends.named(type)
        .configure(
            settings,
            new BackendType.Context(
                context.workingDirectory(),
                context.dataDirectory(),
                context.host().environment(),
                context.log(),
                context.secrets()));
  }

  /** Settings that are left out are null. */
  public static BackendChoice of(String type, Map<String, Value> settings) {
    ObjectSchema schema = Backends.named(type).schema();
    Map<String, Value> values = new HashMap<>(schema.emptyValue().entries());
    settings.forEach((name, value) -> {
      if (values.put(name, filled(schema.nested(name), value)) == null) {
        throw new DiagnosticException(
            "Invalid backend settings",
            "The %s backend has no setting \"%s\".%s"
                .formatted(type, name, Suggestions.hint(name, schema.attributes().keySet())));
      }
    });
    try {
      return new BackendChoice(type, Conversions.convert(Value.object(values), schema.type()));
    } catch (ValueException e) {
      throw new DiagnosticException(
          "Invalid backend settings",
          "They do not suit the " + type + " backend: " + e.describe() + ".");
    }
  }

  /** An object such as {@code endpoints} may leave settings out too. */
  private static Value filled(@Nullable NestedSchema nested, Value value) {
    if (nested == null || !(value instanceof MappingValue)) {
      return value;
    }
    Map<String, Value> values = new HashMap<>(nested.object().emptyValue().entries());
    values.putAll(value.entries());
    return Value.object(values);
  }

  /** What the block itself says. It may leave required settings to {@code -backend-config}. */
  public static BackendChoice written(BackendBlock block) {
    ObjectSchema schema;
    try {
      schema = Backends.named(block.type()).schema();
    } catch (DiagnosticException e) {
      throw new DiagnosticException(e.diagnostics().getFirst().withRange(block.range()));
    }
    ObjectSchema partial =
        new ObjectSchema(
            schema
                .attributes()
                .mapValues((_, attribute) ->
                    attribute.required() ? AttributeSchema.optional(attribute.type()) : attribute),
            schema.blocks(),
            schema.documentation());
    Diagnostics diagnostics = new Diagnostics();
    Value settings = BodyDecoder.decode(block.body(), partial, Scope.CONSTANT, diagnostics);
    diagnostics.throwIfErrors();
    return new BackendChoice(block.type(), settings);
  }

  /** The backend that {@code init} set up. Throws if the configuration now asks for another. */
  static BackendChoice initialised(Context context, @Nullable BackendBlock block) {
    BackendRecord saved = BackendRecord.read(context);
    if (saved == null && block == null) {
      return IMPLIED;
    }
    if (saved != null && block != null && saved.suits(block)) {
      return saved.choice();
    }
    // Wrappers look for these words, and then run init themselves.
    throw new DiagnosticException(
        "Backend initialization required",
        saved == null
            ? "The backend block has not been set up in this folder. Run \"loam init\"."
            : "The backend block has been %s since this folder was initialised. Run \"loam init -migrate-state\" to copy the state, or \"loam init -reconfigure\" to leave it where it is."
                .formatted(block == null ? "removed" : "changed"));
  }
}
