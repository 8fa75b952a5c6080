package dev.loam.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Resource;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.ProviderPool;
import dev.loam.engine.eval.Run;
import dev.loam.engine.eval.Subject;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.ResourceName;
import dev.loam.model.address.Target;
import dev.loam.model.provider.Provider;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.state.Clues;
import dev.loam.model.state.Sighting;
import dev.loam.model.state.State;
import dev.loam.values.MappingValue;
import dev.loam.values.NameMap;
import dev.loam.values.SequenceValue;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Lists the objects of one resource's type that the state lacks. It changes nothing. */
public final class OrphanSearch {
  /** Optional arguments of a list that say where to look. Any other could hide the object. */
  private static final Set<String> PLACES = Set.of("region", "project", "location", "namespace");

  /** Providers read the limit as a 32-bit number in places. */
  private static final long ALL = Integer.MAX_VALUE;

  private final Groundwork ground;
  private final InstanceAddress address;
  private final List<Sighting> found = new ArrayList<>();
  private List<NameMap<Value>> sought;

  private OrphanSearch(Groundwork ground, InstanceAddress address, List<NameMap<Value>> sent) {

    this.ground = ground;
    this.address = address;
    sought = sent;
  }

  /**
   * {@code sent} has the arguments of each unsettled create. Without any, the configured ones are
   * looked for.
   */
  public static List<Sighting> find(
      Run run,
      ProviderPool providers,
      State state,
      NameMap<InputValue> variables,
      InstanceAddress address,
      List<NameMap<Value>> sent) {
    ConfigResource wanted = address.resource().config();
    if (!address.name().isManaged()
        || !(run.configuration().resource(wanted) instanceof Resource block)) {
      throw new DiagnosticException(
          "No such resource",
          "The configuration has no resource block for "
              + wanted
              + ", which would say what provider to ask.");
    }
    if (run.services()
            .providers()
            .schema(block.provider().source())
            .resource(ResourceMode.LIST, address.name().type())
        == null) {
      throw new DiagnosticException(
          "Cannot list " + address.name().type(),
          "The provider "
              + block.provider().source().display()
              + " cannot list objects of this type. A newer version may. Until then, search with"
              + " the service's own tools.");
    }
    try (Groundwork ground =
        new Groundwork(
            run,
            providers,
            PlanRequest.limitedTo(List.of(Target.of(address)), state, variables),
            Prerequisites.RULES,
            false)) {
      OrphanSearch search = new OrphanSearch(ground, address, sent);
      Prerequisites others = new Prerequisites(ground);
      ground.walk(
          ground.graph,
          ground.graph.closure(List.of(new Node.Block(wanted))),
          node ->
              ground.pass.run(
                  node, each -> each.equals(wanted) ? search.block(block) : others.block(each)));
      ground.pass.supervisor().reportInterruption();
      run.diagnostics().throwIfErrors();
      return search.found.stream().sorted(Sighting.LIKELIEST_FIRST).toList();
    }
  }

  private boolean block(Resource block) {
    Member member =
        ground.pass.members().expand(address.module().path(), block).stream()
            .filter(each -> each.address().instance().equals(address))
            .findAny()
            .orElseThrow(() ->
                new DiagnosticException(
                    Diagnostic.error(
                        "No such instance",
                        "The configuration has no "
                            + address
                            + ". Name one instance, with its keys.",
                        block.range())));
    return ground.perform(List.of(new InstanceStep(member.subject(), () -> search(member))));
  }

  private void search(Member member) {
    Subject subject = member.subject();
    ObjectSchema schema = subject.schema().object();
    if (sought.isEmpty()) {
      Value config = member.configuration();
      sought = List.of(Clues.of(schema.markSensitive(config, schema.writeOnlyPaths(config))));
    }
    Subject list =
        ground
            .pass
            .subjects()
            .of(
                new ResourceAddress(
                        address.module(),
                        new ResourceName(ResourceMode.LIST, subject.type(), address.name().name()))
                    .instance(InstanceKey.NONE)
                    .current(),
                subject.providerAddress());
    Set<Object> known = stored(subject);
    for (Value config :
        sought.stream()
            .map(arguments -> listArguments(list, arguments, subject))
            .distinct()
            .toList()) {
      new Listing(list, config, true, ALL)
          .run(
              ground.pass.supervisor(),
              result -> {
                NameMap<Value> attributes = Clues.of(result.object());
                if (!known.contains(attributes.get("id"))
                    && known.add(Clues.of(result.identity()))) {
                  found.add(
                      sought.stream()
                          .map(arguments -> compare(result, attributes, arguments))
                          .min(Sighting.LIKELIEST_FIRST)
                          .orElseThrow());
                }
              });
    }
  }

  /**
   * The identities of the stored objects of the type. One without a current identity goes by its
   * id.
   */
  private Set<Object> stored(Subject subject) {
    Set<Object> known = new HashSet<>();
    ground
        .prior
        .stored
        .objects()
        .forEach((at, object) -> {
          if (at.name().isManaged() && at.name().type().equals(subject.type())) {
            if (!object.identity().isEmpty()
                && object.identityVersion() == subject.schema().identityVersion()) {
              known.add(Clues.of(ValueJson.decodeImplied(object.identity().array())));
            } else if (!object.attributes().isEmpty()
                && Clues.of(ValueJson.decodeImplied(object.attributes().array())).get("id")
                    instanceof Value id) {
              known.add(id);
            }
          }
        });
    return known;
  }

  private static Value listArguments(Subject list, NameMap<Value> arguments, Subject resource) {
    ObjectSchema schema = list.schema().object();
    Map<String, Value> config = new HashMap<>(schema.emptyValue().entries());
    schema
        .attributes()
        .forEach((name, attribute) -> {
          if ((attribute.required() || PLACES.contains(name))
              && arguments.get(name) instanceof Value value
              && value.type().equals(attribute.type())) {
            config.put(name, value);
          } else if (attribute.required()) {
            throw resource.failure(
                "Cannot list " + list.type(),
                "The provider needs \""
                    + name
                    + "\" to list these, and no known argument of the resource has that name. Write"
                    + " a list block that sets it, and run \"loam query\".");
          }
        });
    return Value.object(config);
  }

  private Sighting compare(
      Provider.Listed result, NameMap<Value> attributes, NameMap<Value> arguments) {
    Map<Boolean, List<String>> names =
        arguments.keySet().stream()
            .filter(attributes::containsKey)
            .collect(
                Collectors.partitioningBy(name ->
                    bearsOut(
                        requireNonNull(attributes.get(name)),
                        requireNonNull(arguments.get(name)))));
    return new Sighting(
        result.displayName(),
        requireNonNull(names.get(true)),
        requireNonNull(names.get(false)),
        ConfigWriter.importBlock(address, null, result.identity()));
  }

  /** An object may hold more than was sent, such as the computed parts of a nested block. */
  private static boolean bearsOut(Value actual, Value sent) {
    if (sent instanceof MappingValue && actual instanceof MappingValue) {
      return sent.entries().entrySet().stream()
          .allMatch(entry ->
              actual.entries().get(entry.getKey()) instanceof Value part
                  && bearsOut(part, entry.getValue()));
    }
    if (sent instanceof SequenceValue && actual instanceof SequenceValue) {
      return sent.elements().stream()
          .allMatch(
              element -> actual.elements().stream().anyMatch(part -> bearsOut(part, element)));
    }
    return actual.equals(sent);
  }
}
