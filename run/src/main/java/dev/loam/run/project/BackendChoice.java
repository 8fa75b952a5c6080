package dev.loam.run.project;

import dev.loam.config.decode.BodyDecoder;
import dev.loam.config.tree.BackendBlock;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Body;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.storage.Backends;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.Protection;
import dev.loam.values.MappingValue;
import dev.loam.values.TupleValue;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A backend's type, with settings that conform to its schema. */
public record BackendChoice(String type, Value settings) {
  public static final BackendChoice IMPLIED = new BackendChoice("local", Value.NULL);

  public Backend configure(RootContext context, Protection protection) {
    return Backends.named(type).configure(settings, States.surroundings(context, protection, type));
  }

  /**
   * Without OpenTofu's additions unless one is used, since Terraform refuses what it does not know.
   */
  BackendChoice forPeers() {
    List<String> additions = Backends.named(type).additions();
    Map<String, Value> values = new HashMap<>(settings.entries());
    if (additions.stream().allMatch(name -> values.getOrDefault(name, Value.NULL).isNull())) {
      additions.forEach(values::remove);
    }
    return new BackendChoice(type, Value.object(values));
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
    // OpenTofu records the exec block of the kubernetes backend as a list of at most one.
    if (nested != null && value instanceof TupleValue && value.elements().size() <= 1) {
      return value.elements().isEmpty() ? Value.NULL : filled(nested, value.elements().getFirst());
    }
    if (nested == null || !(value instanceof MappingValue)) {
      return value;
    }
    Map<String, Value> values = new HashMap<>(nested.object().emptyValue().entries());
    values.putAll(value.entries());
    return Value.object(values);
  }

  /** What the block itself says. It may leave required settings to {@code -backend-config}. */
  public static BackendChoice written(BackendBlock block, Project project) {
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
    Scope scope = isComputed(block.body()) ? project.earlyScope(diagnostics) : Scope.CONSTANT;
    Value settings = BodyDecoder.decode(block.body(), partial, scope, diagnostics);
    diagnostics.throwIfErrors();
    if (settings.containsMarks() || !settings.isWhollyKnown()) {
      throw new DiagnosticException(
          Diagnostic.error(
              "Unsuitable value in the backend block",
              "A backend's settings are saved unencrypted in the data folder, so none may be"
                  + " sensitive, ephemeral or unknown. Give credentials through the backend's"
                  + " environment variables.",
              block.range()));
    }
    return new BackendChoice(block.type(), settings);
  }

  /** In JSON, any other interpolation stays plain text, as it does in Terraform. */
  private static boolean isComputed(Body body) {
    return !body.calls().isEmpty()
        || body.references().stream()
            .anyMatch(reference -> reference.root().matches("var|local|path|terraform|tofu"));
  }

  /** The backend that {@code init} set up. Throws if the configuration now asks for another. */
  static BackendChoice initialised(RootContext context, Project project) {
    BackendBlock block = project.backendBlock(project.root());
    BackendRecord saved = BackendRecord.read(context);
    if (saved == null && block == null) {
      return IMPLIED;
    }
    if (saved != null && block != null && saved.suits(written(block, project))) {
      return saved.choice();
    }
    // Wrappers look for these words, and then run init themselves.
    throw new DiagnosticException(
        "Backend initialization required",
        saved == null
            ? "The backend block has not been set up in this folder. Run \"loam init\"."
            : "The backend block%s since this folder was initialised. Run \"loam init -migrate-state\" to copy the state, or \"loam init -reconfigure\" to leave it where it is."
                .formatted(
                    block == null
                        ? " has been removed"
                        : ", or a value that it uses, has been changed"));
  }
}
