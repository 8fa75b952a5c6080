package dev.loam.plugins.builtin;

import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.provider.Reply;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.state.RemoteStates;
import dev.loam.model.state.State;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code terraform_remote_state}: the root outputs of another configuration. */
final class RemoteState {
  static final String TYPE = "terraform_remote_state";
  static final ResourceSchema SCHEMA =
      ResourceSchema.of(
          ObjectSchema.of(
              Map.of(
                  "backend",
                      BuiltinSchema.described(
                          AttributeSchema.required(Type.STRING),
                          "The type of the backend that holds the state, such as `s3`.",
                          true),
                  "config",
                      BuiltinSchema.described(
                          AttributeSchema.optional(Type.ANY),
                          "The backend's settings, as in a `backend` block.",
                          true),
                  "defaults",
                      BuiltinSchema.described(
                          AttributeSchema.optional(Type.ANY),
                          "Values for outputs that the state lacks.",
                          true),
                  "outputs",
                      BuiltinSchema.described(
                          AttributeSchema.computed(Type.ANY),
                          "The state's root outputs, by name.",
                          true),
                  "workspace",
                      BuiltinSchema.described(
                          AttributeSchema.optional(Type.STRING),
                          "The workspace to read, if not `default`.",
                          true))));

  private RemoteState() {}

  static List<Diagnostic> validate(Value config, RemoteStates states) {
    List<Diagnostic> problems = new ArrayList<>();
    for (String name : List.of("config", "defaults")) {
      Value value = config.attribute(name);
      Type type = value.type();
      if (!value.isNull()
          && !type.equals(Type.ANY)
          && !(type instanceof Type.ObjectType)
          && !(type instanceof Type.MapType)) {
        problems.add(
            problem(
                name,
                "Invalid remote state argument",
                "\"" + name + "\" must be an object or a map, not " + type.describe() + "."));
      }
    }
    if (config.attribute("backend").isNull()) {
      problems.add(
          problem(
              "backend",
              "Invalid remote state argument",
              "\"backend\" must name a backend, and is null."));
    }
    if (problems.isEmpty()
        && config.attribute("backend").isKnown()
        && config.attribute("config").isWhollyKnown()) {
      String backend = config.attribute("backend").asString();
      problems.addAll(about("backend", () -> states.validateType(backend)));
      if (problems.isEmpty()) {
        problems.addAll(
            about(
                "config",
                () -> states.validate(backend, Value.object(entries(config.attribute("config"))))));
      }
    }
    return problems;
  }

  private static List<Diagnostic> about(String attribute, Runnable check) {
    try {
      check.run();
      return List.of();
    } catch (DiagnosticException e) {
      return e.diagnostics().stream()
          .map(found -> problem(attribute, found.summary(), found.detail()))
          .toList();
    }
  }

  static Reply<Value> read(Value config, RemoteStates states, InstanceAddress reader) {
    List<Diagnostic> problems = validate(config, states);
    if (problems.isEmpty()) {
      try {
        return Reply.of(
            Value.object(config.entries().with("outputs", outputs(config, states, reader))));
      } catch (DiagnosticException e) {
        problems = e.diagnostics();
      }
    }
    return new Reply<>(Value.nullOf(SCHEMA.object().type()), problems);
  }

  private static Value outputs(Value config, RemoteStates states, InstanceAddress reader) {
    String backend = config.attribute("backend").asString();
    String workspace =
        config.attribute("workspace").isNull()
            ? "default"
            : config.attribute("workspace").asString();
    State state =
        states.read(backend, Value.object(entries(config.attribute("config"))), workspace, reader);
    if (state == null) {
      throw new DiagnosticException(
          problem(
              "workspace",
              "No remote state found",
              "The %s backend has no state for the workspace %s. Check \"config\" and \"workspace\", and that the other configuration has been applied."
                  .formatted(Literals.quote(backend), Literals.quote(workspace))));
    }
    Map<String, Value> outputs = new HashMap<>(entries(config.attribute("defaults")));
    state.outputs().forEach((name, output) -> outputs.put(name, output.value()));
    return Value.object(outputs);
  }

  private static NameMap<Value> entries(Value mapping) {
    return mapping.isNull() ? NameMap.of() : mapping.entries();
  }

  private static Diagnostic problem(String attribute, String summary, String detail) {
    return Diagnostic.error(summary, detail).withPath(ValuePath.ROOT.attribute(attribute));
  }
}
