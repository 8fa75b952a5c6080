package dev.loam.engine;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.Bytes;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.Providers;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.provider.Reply;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.FunctionSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ProviderSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.state.StoredAttributes;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A cloud in memory, and its provider. It refuses a link to an object that does not exist, and the
 * deletion of an object that another is anchored to. Changing {@code anchors} or {@code generation}
 * replaces an object; {@code links} and {@code note} change in place.
 */
final class Cloud implements Providers, ProviderSchema {
  private static final Type IDS = Type.list(Type.STRING);
  private static final ResourceSchema THING =
      ResourceSchema.of(
          ObjectSchema.of(
              Map.of(
                  "id",
                  AttributeSchema.computed(Type.STRING),
                  "links",
                  AttributeSchema.required(IDS),
                  "anchors",
                  AttributeSchema.required(IDS),
                  "generation",
                  AttributeSchema.required(Type.NUMBER),
                  "note",
                  AttributeSchema.required(Type.NUMBER))));

  final Map<String, Value> objects = new HashMap<>();
  final List<String> refusals = new ArrayList<>();
  private final Random random;
  double failureRate;
  private int nextId;

  Cloud(Random random) {
    this.random = random;
  }

  private synchronized Reply<Provider.Applied> change(Value prior, Value planned) {
    boolean failing = random.nextDouble() < failureRate;
    String refusal = refusal(prior, planned);
    if (refusal != null) {
      refusals.add(refusal);
    }
    // Half of the failed creates and updates take effect all the same.
    boolean effective =
        refusal == null && (!failing || (!planned.isNull() && random.nextBoolean()));
    Value result =
        !effective
            ? prior
            : prior.isNull()
                ? Value.object(planned.entries().with("id", Value.of("id" + nextId++)))
                : planned;
    if (!prior.isNull()) {
      objects.remove(prior.attribute("id").asString());
    }
    if (!result.isNull()) {
      objects.put(result.attribute("id").asString(), result);
    }
    return new Reply<>(
        new Provider.Applied(new RemoteObject(result, Bytes.EMPTY, Value.NULL), false),
        failing || refusal != null
            ? List.of(Diagnostic.error(refusal == null ? "Injected" : "Refused", ""))
            : List.of());
  }

  private String refusal(Value prior, Value planned) {
    if (planned.isNull()) {
      return objects.values().stream()
          .filter(other -> other.attribute("anchors").elements().contains(prior.attribute("id")))
          .findAny()
          .map(other -> prior + " anchors " + other)
          .orElse(null);
    }
    return Stream.of("links", "anchors")
        .flatMap(name -> planned.attribute(name).elements().stream())
        .filter(id -> !objects.containsKey(id.asString()))
        .findAny()
        .map(id -> planned + " names the missing " + id)
        .orElse(null);
  }

  @Override
  public Provider start(ProviderSource source) {
    return (Provider)
        java.lang.reflect.Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Provider.class},
            (_, method, arguments) ->
                switch (method.getName()) {
                  case "validateConfiguration", "configure", "validate" -> List.of();
                  case "upgrade" ->
                      Reply.of(
                          StoredAttributes.decode((Bytes) arguments[2], THING.object().type()));
                  case "read" -> Reply.of(arguments[1]);
                  case "plan" -> plan(((RemoteObject) arguments[1]).value(), (Value) arguments[2]);
                  case "apply" ->
                      change((Value) arguments[1], ((RemoteObject) arguments[2]).value());
                  case "close" -> null;
                  default -> throw new UnsupportedOperationException(method.getName());
                });
  }

  private static Reply<Provider.Planned> plan(Value prior, Value proposed) {
    Value planned =
        prior.isNull()
            ? Value.object(proposed.entries().with("id", Value.unknown(Type.STRING)))
            : proposed;
    return Reply.of(
        new Provider.Planned(
            new RemoteObject(planned, Bytes.EMPTY, Value.NULL),
            proposed.isNull()
                ? List.of()
                : List.of(
                    ValuePath.ROOT.attribute("anchors"), ValuePath.ROOT.attribute("generation")),
            false));
  }

  @Override
  public ProviderSchema schema(ProviderSource source) {
    return this;
  }

  @Override
  public ObjectSchema configuration() {
    return ObjectSchema.EMPTY;
  }

  @Override
  public ObjectSchema meta() {
    return null;
  }

  @Override
  public ResourceSchema resource(ResourceMode mode, String type) {
    return THING;
  }

  @Override
  public Set<String> types(ResourceMode mode) {
    return Set.of("cloud_thing");
  }

  @Override
  public NameMap<FunctionSchema> functions() {
    return NameMap.of();
  }
}
