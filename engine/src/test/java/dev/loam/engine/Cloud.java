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
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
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
          "label",
          AttributeSchema.required(Type.STRING),
          "links",
          AttributeSchema.required(IDS),
          "anchors",
          AttributeSchema.required(IDS),
          "generation",
          AttributeSchema.required(Type.NUMBER),
          "note",
          AttributeSchema.required(Type.NUMBER));

  final Map<String, Value> objects = new TreeMap<>();
  final List<String> refusals = new ArrayList<>();
  private final Random random;
  double failureRate;
  private int applies;

  Cloud(Random random) {
    super("cloud_thing", THING);
    this.random = random;
  }

  /** The same objects in a cloud of their own. */
  Cloud copy() {
    Cloud copy = new Cloud(new Random(random.nextLong()));
    copy.objects.putAll(objects);
    copy.applies = applies;
    return copy;
  }

  /** Ids come from the label and this number, so that they do not depend on the order of calls. */
  void nextApply() {
    applies++;
    refusals.clear();
  }

  /** Makes an object behind the engine's back, and gives its id. */
  String add() {
    String id = "outside#" + applies;
    Value none = Value.list(Type.STRING, List.of());
    objects.put(
        id,
        Value.object(
            Map.of(
                "id",
                Value.of(id),
                "label",
                Value.of("outside"),
                "links",
                none,
                "anchors",
                none,
                "generation",
                Value.of(0),
                "note",
                Value.of(0))));
    return id;
  }

  /** Edits an object behind the engine's back, or deletes it if nothing is anchored to it. */
  void drift(Random choice) {
    if (objects.isEmpty()) {
      return;
    }
    String id = List.copyOf(objects.keySet()).get(choice.nextInt(objects.size()));
    Value object = objects.remove(id);
    if (choice.nextBoolean() || refusal(object, Value.NULL) != null) {
      Map<String, Value> edited = new HashMap<>(object.entries());
      edited.put("note", Value.of(-1));
      objects.put(id, Value.object(edited));
    }
  }

  private void delay() {
    if (random.nextInt(4) == 0) {
      LockSupport.parkNanos(random.nextInt(1_000_000));
    }
  }

  @Override
  public Reply<RemoteObject> read(String type, RemoteObject stored, Value meta) {
    delay();
    return Reply.of(
        stored.withValue(find(stored.value().attribute("id").asString(), stored.value())));
  }

  private synchronized Value find(String id, Value like) {
    return objects.getOrDefault(id, Value.nullOf(like.type()));
  }

  @Override
  public Reply<List<Imported>> importObject(String type, String id, Value identity) {
    return Reply.of(
        List.of(
            new Imported(type, new RemoteObject(find(id, Value.NULL), Bytes.EMPTY, Value.NULL))));
  }

  /** A data source gives back its arguments. */
  @Override
  public Reply<Value> readData(String type, Value config, Value meta) {
    delay();
    return Reply.of(withId(config, Value.of("data")));
  }

  @Override
  public Reply<Provider.Applied> apply(
      String type, Value prior, RemoteObject change, Value config, Value meta) {
    delay();
    return change(prior, change);
  }

  private synchronized Reply<Provider.Applied> change(Value prior, RemoteObject change) {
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
        !effective
            ? prior
            : prior.isNull()
                ? withId(planned, Value.of(planned.attribute("label").asString() + "#" + applies))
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
