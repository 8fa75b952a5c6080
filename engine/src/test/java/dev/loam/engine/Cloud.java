package dev.loam.engine;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.Bytes;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.provider.Reply;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.testprovider.MemoryProvider;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * A cloud in memory, and its provider. It refuses a link to an object that does not exist, and the
 * deletion of an object that another is anchored to. Changing {@code anchors} or {@code generation}
 * replaces an object; {@code links} and {@code note} change in place.
 */
final class Cloud extends MemoryProvider {
  private static final Type IDS = Type.list(Type.STRING);
  private static final Map<String, AttributeSchema> THING =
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
          AttributeSchema.required(Type.NUMBER));

  final Map<String, Value> objects = new HashMap<>();
  final List<String> refusals = new ArrayList<>();
  private final Random random;
  double failureRate;
  private int nextId;

  Cloud(Random random) {
    super("cloud_thing", THING);
    this.random = random;
  }

  @Override
  public synchronized Reply<Provider.Applied> apply(
      String type, Value prior, RemoteObject change, Value config, Value meta) {
    Value planned = change.value();
    boolean failing = random.nextDouble() < failureRate;
    String refusal = refusal(prior, planned);
    if (refusal != null) {
      refusals.add(refusal);
    }
    // Half of the failed creates and updates take effect all the same.
    boolean effective =
        refusal == null && (!failing || (!planned.isNull() && random.nextBoolean()));
    Value result =
        !effective ? prior : prior.isNull() ? withId(planned, Value.of("id" + nextId++)) : planned;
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
  public Reply<Provider.Planned> plan(
      String type, RemoteObject prior, Value proposed, Value config, Value meta) {
    Value planned =
        prior.value().isNull() ? withId(proposed, Value.unknown(Type.STRING)) : proposed;
    return Reply.of(
        new Provider.Planned(
            new RemoteObject(planned, Bytes.EMPTY, Value.NULL),
            proposed.isNull()
                ? List.of()
                : List.of(
                    ValuePath.ROOT.attribute("anchors"), ValuePath.ROOT.attribute("generation")),
            false));
  }
}
