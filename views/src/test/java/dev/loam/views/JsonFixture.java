package dev.loam.views;

import static java.util.Objects.requireNonNullElse;

import dev.loam.model.Bytes;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.ResourceName;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Background;
import dev.loam.model.plan.Importing;
import dev.loam.model.plan.OutputChange;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.RelevantAttribute;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.plan.Targeting;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.Documentation;
import dev.loam.model.schema.FunctionSchema;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.Nesting;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ProviderSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.schema.Schemas;
import dev.loam.model.state.OutputValue;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.values.MappingValue;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.SequenceValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.codec.Json;
import dev.loam.values.codec.ValueJson;
import dev.loam.views.value.PlainJson;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Builds schemas, plans and state from documents in the JSON formats that Terraform prints. */
final class JsonFixture {
  private JsonFixture() {}

  static Schemas schemas(String document) {
    NameMap<Value> providers =
        ValueJson.decodeImplied(document).attribute("provider_schemas").entries();
    return source -> new Declared(providers.get(source.toString()));
  }

  static Plan plan(String document, Schemas schemas) {
    Value plan = ValueJson.decodeImplied(document);
    NameMap<OutputChange> outputs =
        members(plan, "output_changes")
            .mapValues((_, change) ->
                new OutputChange(
                    action(change),
                    get(change, "before"),
                    value(get(change, "after"), Type.ANY, get(change, "after_unknown"), Value.NULL),
                    flag(change, "before_sensitive"),
                    flag(change, "after_sensitive")));
    List<RelevantAttribute> relevant =
        items(plan, "relevant_attributes").stream()
            .map(each ->
                new RelevantAttribute(
                    address(text(each, "resource")), path(each.attribute("attribute"))))
            .toList();
    return new Plan(
        PlanMode.NORMAL,
        Instant.EPOCH,
        NameMap.of(),
        List.of(),
        Targeting.EVERYTHING,
        State.EMPTY,
        changes(plan, "resource_changes", schemas),
        List.of(),
        changes(plan, "resource_drift", schemas),
        outputs,
        relevant,
        List.of(),
        true,
        flag(plan, "errored"),
        flag(plan, "applyable"),
        List.of(),
        NameMap.of(),
        Background.NONE,
        List.of());
  }

  /** Reads a state file of root resources without keys. */
  static State state(String document) {
    Value state = ValueJson.decodeImplied(document);
    Map<ObjectAddress, StoredObject> objects = new HashMap<>();
    for (Value resource : items(state, "resources")) {
      for (Value instance : items(resource, "instances")) {
        List<ValuePath> sensitive =
            items(instance, "sensitive_attributes").stream()
                .map(steps ->
                    new ValuePath(
                        steps.elements().stream()
                            .<ValuePath.Step>map(step ->
                                text(step, "type").equals("index")
                                    ? new ValuePath.Index(
                                        step.attribute("value").attribute("value"))
                                    : new ValuePath.Attribute(text(step, "value")))
                            .toList()))
                .toList();
        objects.put(
            new ObjectAddress(
                address(text(resource, "type") + "." + text(resource, "name")),
                text(instance, "deposed")),
            new StoredObject(
                provider(text(resource, "provider").split("\"")[1]),
                0,
                Bytes.wrap(bytes(instance.attribute("attributes"))),
                null,
                sensitive,
                0,
                Bytes.EMPTY,
                Bytes.EMPTY,
                List.of(),
                "tainted".equals(text(instance, "status")),
                false));
      }
    }
    return State.of(
        objects,
        members(state, "outputs")
            .mapValues((_, output) ->
                new OutputValue(
                    ValueJson.decode(
                        bytes(output.attribute("value")), type(output.attribute("type"))),
                    flag(output, "sensitive"))),
        List.of());
  }

  /** Reads {@code [module.NAME.]…[data.]TYPE.NAME[KEY]}, where no key holds a dot. */
  static InstanceAddress address(String text) {
    Deque<String> parts = new ArrayDeque<>(List.of(text.split("\\.")));
    ModuleInstance module = ModuleInstance.ROOT;
    while (parts.peek().equals("module")) {
      parts.pop();
      module = module.child(parts.peek().split("\\[")[0], key(parts.pop()));
    }
    ResourceMode mode =
        parts.size() == 3
            ? ResourceMode.valueOf(parts.pop().toUpperCase(Locale.ROOT))
            : ResourceMode.MANAGED;
    return new ResourceAddress(
            module, new ResourceName(mode, parts.pop(), parts.peek().split("\\[")[0]))
        .instance(key(parts.pop()));
  }

  private static InstanceKey key(String step) {
    return step.endsWith("]")
        ? InstanceKey.of(
            ValueJson.decodeImplied(step.substring(step.indexOf('['))).elements().getFirst())
        : InstanceKey.NONE;
  }

  private static ProviderAddress provider(String source) {
    return new ProviderAddress(ModulePath.ROOT, ProviderSource.parse(source, ""), null);
  }

  private static List<ResourceChange> changes(Value plan, String name, Schemas schemas) {
    return items(plan, name).stream()
        .map(resource -> {
          InstanceAddress address = address(text(resource, "address"));
          ProviderAddress provider = provider(text(resource, "provider_name"));
          Type type = schemas.resource(provider.source(), address.name()).object().type();
          Value change = resource.attribute("change");
          Value importing = get(change, "importing");
          return new ResourceChange(
              new ObjectAddress(address, text(resource, "deposed")),
              address(
                  requireNonNullElse(
                      text(resource, "previous_address"), text(resource, "address"))),
              provider,
              action(change),
              Reason.valueOf(
                  requireNonNullElse(text(resource, "action_reason"), "none")
                      .toUpperCase(Locale.ROOT)),
              value(get(change, "before"), type, Value.NULL, get(change, "before_sensitive")),
              value(
                  get(change, "after"),
                  type,
                  get(change, "after_unknown"),
                  get(change, "after_sensitive")),
              get(change, "before_identity"),
              get(change, "after_identity"),
              items(change, "replace_paths").stream().map(JsonFixture::path).toList(),
              Bytes.EMPTY,
              importing.isNull()
                  ? null
                  : new Importing(
                      text(importing, "id"),
                      get(importing, "identity"),
                      text(change, "generated_config")),
              List.of());
        })
        .toList();
  }

  /** Sequences become tuples, which keeps a set's members in the order of the document. */
  private static Value value(Value plain, Type type, Value unknown, Value sensitive) {
    Value value = plain;
    if (unknown.equals(Value.TRUE)) {
      value =
          Value.unknown(
              !type.equals(Type.ANY)
                  ? type
                  : sensitive instanceof SequenceValue || sensitive instanceof MappingValue
                      ? sensitive.type()
                      : type);
    } else if (plain instanceof SequenceValue sequence) {
      value =
          Value.tuple(
              IntStream.range(0, sequence.elements().size())
                  .mapToObj(i ->
                      value(
                          sequence.elements().get(i),
                          memberType(type, "", i),
                          at(unknown, i),
                          at(sensitive, i)))
                  .toList());
    } else if (plain instanceof MappingValue mapping) {
      Map<String, Value> all =
          new HashMap<>(unknown instanceof MappingValue flags ? flags.entries() : Map.of());
      all.putAll(mapping.entries());
      value =
          Value.object(
              NameMap.copyOf(all)
                  .mapValues((key, member) ->
                      value(
                          member,
                          memberType(type, key, 0),
                          get(unknown, key),
                          get(sensitive, key))));
    }
    return sensitive.equals(Value.TRUE) ? value.withMarks(Marks.SENSITIVE) : value;
  }

  private static Type memberType(Type type, String name, int index) {
    return switch (type) {
      case Type.ObjectType object -> object.attributes().get(name);
      case Type.TupleType tuple -> tuple.elements().get(index);
      case Type.CollectionType collection -> collection.element();
      default -> Type.ANY;
    };
  }

  private static Action action(Value change) {
    return Action.valueOf(
        items(change, "actions").stream()
            .map(Value::asString)
            .collect(Collectors.joining("_then_"))
            .replace('-', '_')
            .toUpperCase(Locale.ROOT));
  }

  private static ValuePath path(Value steps) {
    return new ValuePath(
        steps.elements().stream().<ValuePath.Step>map(ValuePath.Index::new).toList());
  }

  private record Declared(Value provider) implements ProviderSchema {
    @Override
    public ObjectSchema configuration() {
      return object(get(get(provider, "provider"), "block"));
    }

    @Override
    public ObjectSchema meta() {
      return null;
    }

    @Override
    public ResourceSchema resource(ResourceMode mode, String type) {
      Value found = all(mode).get(type);
      return found == null ? null : ResourceSchema.of(object(found.attribute("block")));
    }

    @Override
    public Set<String> types(ResourceMode mode) {
      return all(mode).keySet();
    }

    @Override
    public NameMap<FunctionSchema> functions() {
      return NameMap.of();
    }

    private NameMap<Value> all(ResourceMode mode) {
      return members(
          provider,
          switch (mode) {
            case MANAGED -> "resource_schemas";
            case DATA -> "data_source_schemas";
            case EPHEMERAL -> "ephemeral_resource_schemas";
            case ACTION -> "action_schemas";
            case LIST -> "list_resource_schemas";
          });
    }
  }

  private static ObjectSchema object(Value block) {
    return new ObjectSchema(
        members(block, "attributes")
            .mapValues((_, attribute) -> {
              Value inside = get(attribute, "nested_type");
              NestedSchema nested = inside.isNull() ? null : nested(inside, inside);
              return new AttributeSchema(
                  nested == null ? type(attribute.attribute("type")) : nested.attributeType(),
                  nested,
                  flag(attribute, "required"),
                  flag(attribute, "optional"),
                  flag(attribute, "computed"),
                  flag(attribute, "sensitive"),
                  flag(attribute, "write_only"),
                  Documentation.NONE);
            }),
        members(block, "block_types").mapValues((_, type) -> nested(type, type.attribute("block"))),
        Documentation.NONE);
  }

  private static NestedSchema nested(Value type, Value block) {
    return new NestedSchema(
        Nesting.valueOf(text(type, "nesting_mode").toUpperCase(Locale.ROOT)), object(block), 0, 0);
  }

  private static Type type(Value type) {
    return ValueJson.decodeType(bytes(type));
  }

  private static byte[] bytes(Value value) {
    return Json.bytes(json -> PlainJson.write(value, json));
  }

  private static Value get(Value object, String name) {
    return object instanceof MappingValue mapping
        ? mapping.entries().getOrDefault(name, Value.NULL)
        : Value.NULL;
  }

  private static Value at(Value array, int index) {
    return array instanceof SequenceValue sequence ? sequence.elements().get(index) : Value.NULL;
  }

  private static String text(Value object, String name) {
    return get(object, name).isNull() ? null : get(object, name).asString();
  }

  private static boolean flag(Value object, String name) {
    return get(object, name).equals(Value.TRUE);
  }

  private static NameMap<Value> members(Value object, String name) {
    return get(object, name).isNull() ? NameMap.of() : get(object, name).entries();
  }

  private static List<Value> items(Value object, String name) {
    return get(object, name).isNull() ? List.of() : get(object, name).elements();
  }
}
