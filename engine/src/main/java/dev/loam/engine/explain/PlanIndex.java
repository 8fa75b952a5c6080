package dev.loam.engine.explain;

import dev.loam.config.load.LoadOptions;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Resource;
import dev.loam.engine.baseline.Baselines;
import dev.loam.engine.baseline.BlockTexts;
import dev.loam.engine.baseline.FileCall;
import dev.loam.engine.baseline.Pasts;
import dev.loam.engine.eval.CallLedger;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.source.Range;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.Schemas;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plan, arranged for looking up what changes, and what each object was and will be. */
final class PlanIndex {
  final Configuration configuration;
  final Plan plan;
  final OtherRoots others;
  final Secrets secrets;
  final BlockTexts texts;
  final Pasts pasts;

  /** The values as they are planned. */
  final Outlook planned;

  /** The same text and variables, over the objects as they were stored. */
  final Outlook stored;

  private final Schemas schemas;
  private final Map<ObjectAddress, ResourceChange> changes = new HashMap<>();
  private final Map<ObjectAddress, ResourceChange> drift = new HashMap<>();
  private final Map<ResourceAddress, SortedSet<InstanceKey>> keys = new HashMap<>();
  private final Map<InstanceAddress, Value> decoded = new HashMap<>();
  private final Map<InstanceAddress, Value> former = new HashMap<>();
  private final Map<ConfigResource, SequencedMap<ModuleInstance, ResourceChange>> pending =
      new HashMap<>();

  PlanIndex(
      Configuration configuration,
      Plan plan,
      Schemas schemas,
      Secrets secrets,
      LoadOptions.Early early,
      OtherRoots others) {
    this.others = others;
    this.configuration = configuration;
    this.plan = plan;
    this.schemas = schemas;
    this.secrets = secrets;
    texts = new BlockTexts(configuration, schemas);
    pasts = new Pasts(plan.background().baseline(), texts.trees());
    for (ResourceChange change : plan.changes()) {
      changes.put(change.address(), change);
      ResourceAddress resource = change.address().resource();
      if (change.action() != Action.NO_OP) {
        pending
            .computeIfAbsent(resource.config(), _ -> new LinkedHashMap<>())
            .putIfAbsent(resource.module(), change);
      }
    }
    plan.drift().forEach(change -> drift.put(change.address(), change));
    Stream.concat(changes.keySet().stream(), plan.prior().objects().keySet().stream())
        .filter(ObjectAddress::isCurrent)
        .forEach(address ->
            keys.computeIfAbsent(address.resource(), _ -> new TreeSet<>())
                .add(address.instance().key()));
    LoadOptions.Early held =
        new LoadOptions.Early(
            early.rootVariables(),
            new HeldFunctions(early.functions(), CallLedger.heldTo(plan)),
            early.workspace(),
            plan.background().footing().folders().get("path.cwd") instanceof String folder
                ? Path.of(folder)
                : early.currentDirectory(),
            early.ask());
    planned = new Outlook(this, held, this::plannedValue);
    stored = new Outlook(this, held, this::storedValue);
  }

  /** A file that has changed since the plan was made fails to be read, and so proves nothing. */
  private record HeldFunctions(FunctionTable table, CallLedger calls) implements FunctionTable {
    @Override
    public @Nullable Function find(String name) {
      return name.startsWith("provider::")
          ? FileCall.UNKNOWN
          : table.find(name) instanceof Function function ? calls.watch(name, function) : null;
    }

    @Override
    public Collection<String> names() {
      return table.names();
    }
  }

  @Nullable ResourceChange change(InstanceAddress address) {
    return changes.get(address.current());
  }

  @Nullable ResourceChange drift(InstanceAddress address) {
    return drift.get(address.current());
  }

  /** Of the instances that exist or are planned. */
  Set<InstanceKey> keys(ResourceAddress resource) {
    return keys.getOrDefault(resource, Collections.emptySortedSet());
  }

  Value plannedValue(InstanceAddress address) {
    return change(address) instanceof ResourceChange change
        ? change.after()
        : read(address, plan.prior(), decoded);
  }

  /** Before the plan refreshed it, or read it again. */
  Value storedValue(InstanceAddress address) {
    if (plan.background().formerResults().objects().containsKey(address.current())) {
      return read(address, plan.background().formerResults(), former);
    }
    return drift(address) instanceof ResourceChange drifted
        ? drifted.before()
        : change(address) instanceof ResourceChange change && address.name().isManaged()
            ? change.before()
            : plannedValue(address);
  }

  private Value read(InstanceAddress address, State state, Map<InstanceAddress, Value> known) {
    return known.computeIfAbsent(
        address,
        _ ->
            state.objects().get(address.current()) instanceof StoredObject object
                ? Baselines.decode(address.current(), object, schemas)
                : Value.NULL);
  }

  /** A change to the block that would hold back a read in the module instance {@code reader}. */
  @Nullable ResourceChange pending(ConfigResource block, ModuleInstance reader) {
    SequencedMap<ModuleInstance, ResourceChange> found = pending.get(block);
    return found == null
        ? null
        : block.module().equals(reader.path()) ? found.get(reader) : found.firstEntry().getValue();
  }

  @Nullable Resource block(ResourceChange change) {
    return configuration.resource(change.address().resource().config());
  }

  @Nullable Range place(InstanceAddress address) {
    return configuration.resource(address.resource().config()) instanceof Resource block
        ? block.range()
        : null;
  }

  /** The names of all the settings that a provider has. */
  Set<String> settings(ProviderSource source) {
    return ((Type.ObjectType) schemas.schema(source).configuration().type()).attributes().keySet();
  }
}
