package dev.loam.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Resource;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.eval.ListArguments;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.ProviderPool;
import dev.loam.engine.eval.Run;
import dev.loam.engine.eval.Subject;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.ResourceName;
import dev.loam.model.address.Target;
import dev.loam.model.event.QueryEvent;
import dev.loam.model.provider.Provider;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.state.State;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the list blocks. Results are passed on as they come, and kept only if another block reads
 * them.
 */
public final class QueryPlanner {
  private final Run run;
  private final Groundwork ground;
  private final boolean generating;
  private final Consumer<QueryEvent> listener;

  private QueryPlanner(
      Run run, Groundwork ground, boolean generating, Consumer<QueryEvent> listener) {
    this.run = run;
    this.ground = ground;
    this.generating = generating;
    this.listener = listener;
  }

  public static void query(
      Run run,
      ProviderPool providers,
      State state,
      NameMap<InputValue> variables,
      boolean generating,
      Consumer<QueryEvent> listener) {
    List<Target> lists =
        run.configuration().root().resources().keySet().stream()
            .filter(name -> name.mode() == ResourceMode.LIST)
            .map(name -> new Target(ModuleInstance.ROOT, name, InstanceKey.NONE))
            .toList();
    if (lists.isEmpty()) {
      throw new DiagnosticException(
          "Nothing to query", "Write a list block in a file whose name ends in .tfquery.hcl.");
    }
    try (Groundwork ground =
        new Groundwork(
            run,
            providers,
            PlanRequest.limitedTo(lists, state, variables),
            Prerequisites.RULES,
            false)) {
      QueryPlanner planner = new QueryPlanner(run, ground, generating, listener);
      Prerequisites others = new Prerequisites(ground);
      ground.walk(
          ground.graph,
          ground.selection.nodes(),
          node ->
              ground.pass.run(
                  node,
                  address ->
                      address.name().mode() == ResourceMode.LIST
                          ? planner.block(address)
                          : others.block(address)));
      ground.pass.supervisor().reportInterruption();
    }
  }

  private boolean block(ConfigResource address) {
    Resource block = requireNonNull(run.configuration().resource(address));
    boolean read = !run.graph().dependents(List.of(new Node.Block(address))).isEmpty();
    List<InstanceStep> steps = new ArrayList<>();
    for (Member member : ground.pass.members().expand(address.module(), block)) {
      String stem =
          address.name().name() + (block.repetition().hasKeys() ? "_" + steps.size() : "");
      steps.add(new InstanceStep(member.subject(), () -> list(member, stem, read)));
    }
    return ground.perform(steps);
  }

  private void list(Member member, String stem, boolean read) {
    Subject subject = member.subject();
    InstanceAddress address = member.address().instance();
    ListArguments arguments = ListArguments.of(member, ground.pass.evaluation());
    if (arguments.unknown() instanceof String argument) {
      throw subject.failure(
          "Argument is not known", argument + " depends on something that has not been applied.");
    }
    ResourceSchema schema = managed(member, stem).schema();
    boolean withObjects = generating || arguments.includeResource().asBoolean();
    listener.accept(
        new QueryEvent.Begun(
            address, subject.schema().object().markSensitive(arguments.config(), List.of())));
    BiConsumer<Provider.Listed, QueryEvent.@Nullable Blocks> report =
        (result, generated) ->
            listener.accept(
                new QueryEvent.Found(
                    address,
                    result.displayName(),
                    result.identity(),
                    schema.identityVersion(),
                    withObjects ? result.object() : Value.NULL,
                    generated));
    List<Provider.Listed> kept = new ArrayList<>();
    long total =
        new Listing(
                subject,
                arguments.config(),
                withObjects,
                arguments.limit().asNumber().toLong().orElseThrow())
            .run(
                ground.pass.supervisor(),
                result -> {
                  if (read || generating) {
                    kept.add(result);
                  }
                  if (!generating) {
                    report.accept(result, null);
                  }
                });
    for (int number = 0; generating && number < kept.size(); number++) {
      report.accept(kept.get(number), generate(member, stem + "_" + number, kept.get(number)));
    }
    if (read) {
      member.publish(
          Value.object(
              Map.of(
                  "data",
                  Value.tuple(kept.stream().map(result -> value(result, schema)).toList()))));
    }
    if (!ground.pass.supervisor().isStopping()) {
      listener.accept(new QueryEvent.Ended(address, total));
    }
  }

  private static Value value(Provider.Listed result, ResourceSchema schema) {
    return Value.object(
        Map.of(
            "display_name",
            Value.of(result.displayName()),
            "identity",
            result.identity(),
            "state",
            schema.object().markSensitive(result.object(), List.of())));
  }

  private Subject managed(Member list, String name) {
    return ground
        .pass
        .subjects()
        .of(
            new ResourceAddress(
                    ModuleInstance.ROOT,
                    new ResourceName(ResourceMode.MANAGED, list.subject().type(), name))
                .instance(InstanceKey.NONE)
                .current(),
            list.subject().providerAddress());
  }

  private QueryEvent.Blocks generate(Member list, String name, Provider.Listed result) {
    if (result.object().isNull()) {
      throw list.subject()
          .unusable(
              "Provider left out an object", "has a result without the object that was asked for");
    }
    Subject subject = managed(list, name);
    String provider = list.block().providerName().toString() + subject.providerAddress().key();
    return new QueryEvent.Blocks(
        ConfigWriter.write(
                subject.address().name(),
                provider,
                subject.schema().object(),
                GeneratedArguments.of(subject, Refresher.storable(subject, result.object())))
            .strip(),
        ConfigWriter.importBlock(subject.address().instance(), provider, result.identity()));
  }
}
