package dev.loam.run.work;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Configuration;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.eval.Upstreams;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.schema.Schemas;
import dev.loam.model.state.OutputValue;
import dev.loam.model.state.Snapshot;
import dev.loam.model.state.State;
import dev.loam.run.link.Veil;
import dev.loam.run.link.VeilWeaver;
import dev.loam.run.manifest.EstateManifest;
import dev.loam.run.manifest.LinkedVariable;
import dev.loam.run.project.OtherStates;
import dev.loam.run.project.Project;
import dev.loam.run.root.StateStamp;
import dev.loam.storage.store.Backend;
import dev.loam.values.MappingValue;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.convert.Conversions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers one root's engine for the others, and notes what it asked for. */
final class RootLinks implements Upstreams {
  private final RootSite site;
  private final Map<String, RootView> byName = new HashMap<>();
  private final Map<String, RootView> byAddress = new HashMap<>();
  private final Set<String> createdFirst;
  private final boolean holdsReads;
  private final Map<String, String> unawaited;
  private final Map<InstanceAddress, StateRead> reads = new ConcurrentHashMap<>();
  private final Map<InstanceAddress, Set<String>> sensitive = new ConcurrentHashMap<>();
  private final List<Value> secrets = new CopyOnWriteArrayList<>();

  /**
   * @param planned the roots that answer for their states
   * @param stored the others whose outputs its variables take, or that have more to hide than their
   *     states say
   * @param unawaited by their addresses, the roots that change without this one waiting for them
   */
  RootLinks(
      RootSite site,
      List<RootView> planned,
      List<RootView> stored,
      Set<String> createdFirst,
      Map<String, String> unawaited) {
    this.site = site;
    this.createdFirst = createdFirst;
    this.unawaited = unawaited;
    holdsReads =
        planned.stream()
            .anyMatch(view -> view.changing() && site.root().after().containsKey(view.root()));
    Stream.concat(planned.stream(), stored.stream())
        .forEach(view -> {
          byName.put(view.root(), view);
          hide(view.before());
          hide(view.after());
        });
    planned.stream()
        .filter(view -> view.address() != null)
        .forEach(view -> byAddress.put(requireNonNull(view.address()), view));
    site.link(this);
  }

  /** The address of the state that a data source's arguments lead to, if they tell. */
  static @Nullable String address(RootSite site, Value arguments) {
    Value config = arguments.attribute("config");
    Value workspace = arguments.attribute("workspace");
    return arguments.attribute("backend") instanceof StringValue(String backend)
            && (config.isNull() || config instanceof MappingValue)
            && workspace.isKnown()
            && (workspace.isNull() || workspace.type() instanceof Type.Primitive)
        ? site.address(
            backend,
            config.isNull() ? Map.of() : config.entries(),
            workspace.isNull()
                ? Backend.DEFAULT_WORKSPACE
                : Conversions.convert(workspace, Type.STRING).asString())
        : null;
  }

  /** The stored objects of a state's {@code terraform_remote_state}s. */
  static Map<InstanceAddress, Value> storedIn(State state, Schemas schemas) {
    Map<InstanceAddress, Value> found = new TreeMap<>();
    state
        .objects()
        .forEach((address, object) -> {
          if (Upstreams.isLink(address.name()) && object.provider().source().isBuiltIn()) {
            try {
              found.put(
                  address.instance(),
                  object
                      .decode(address, schemas.resource(object.provider().source(), address.name()))
                      .unmarkedDeep());
            } catch (DiagnosticException e) {
              // An old tool's form of it, which the next apply replaces.
            }
          }
        });
    return found;
  }

  /** Reads the state that a stored object leads to, as the data source would. */
  static @Nullable Snapshot readAgain(RootSite site, InstanceAddress reader, Value object) {
    Value config = object.attribute("config");
    Value workspace = object.attribute("workspace");
    return new OtherStates(site, site.project().state())
        .snapshot(
            object.attribute("backend").asString(),
            Value.object(config.isNull() ? Map.of() : config.entries()),
            workspace.isNull() ? Backend.DEFAULT_WORKSPACE : workspace.asString(),
            reader);
  }

  /** Has the links lead where they led in a plan, even if the environment is another by now. */
  void follow(List<StateRead> planned) {
    planned.stream().filter(read -> !read.former()).forEach(read -> reads.put(read.reader(), read));
  }

  @Override
  public @Nullable Foreseen find(InstanceAddress reader, Value arguments) {
    String address = address(site, arguments);
    RootView view =
        reads.get(reader) instanceof StateRead known && known.upstream() instanceof String root
            ? byName.get(root)
            : address == null ? null : byAddress.get(address);
    if (view == null) {
      if (address != null
          && !reads.containsKey(reader)
          && unawaited.get(address) instanceof String root) {
        throw new DiagnosticException(
            "A link leads to a root that is changing",
            "Where this state is was not known in the plan. It is that of the root %s, which this apply changes too, and does not wait for. Apply again, or name that root in \"after\"."
                .formatted(root));
      }
      if (address != null || arguments.isWhollyKnown()) {
        reads.putIfAbsent(reader, new StateRead(reader, address, null, null, false));
      }
      return null;
    }
    reads.put(reader, new StateRead(reader, view.address(), view.root(), null, false));
    noteSensitive(reader, view.before());
    noteSensitive(reader, view.after());
    return new Foreseen(view.after().mapValues((_, output) -> output.value()), view.changing());
  }

  void noteStored(InstanceAddress reader, @Nullable Snapshot found) {
    reads.computeIfPresent(
        reader,
        (_, read) -> new StateRead(reader, read.address(), null, StateStamp.of(found), false));
    if (found != null) {
      hide(found.state().outputs());
      noteSensitive(reader, found.state().outputs());
    }
    byName.values().stream()
        .filter(view ->
            view.address() != null
                && reads.get(reader) instanceof StateRead read
                && view.address().equals(read.address()))
        .forEach(view -> noteSensitive(reader, view.after()));
  }

  /**
   * Takes in the links that the root's own state holds, with the old secrets in them, and gives
   * those that the configuration no longer has.
   */
  List<StateRead> recall(State state, boolean mayRead) {
    List<StateRead> former = new ArrayList<>();
    storedIn(state, site.project().providers())
        .forEach((reader, object) -> {
          String address = address(site, object);
          if (!(reads.get(reader) instanceof StateRead present
              && Objects.equals(present.address(), address))) {
            former.add(new StateRead(reader, address, null, null, true));
            if (address != null && byAddress.get(address) instanceof RootView view) {
              noteSensitive(reader, view.before());
            } else if (mayRead) {
              noteFormer(reader, object);
            }
          }
          if (object.attribute("outputs") instanceof MappingValue outputs) {
            sensitive
                .getOrDefault(reader, Set.of())
                .forEach(name ->
                    secrets.add(
                        outputs
                            .entries()
                            .getOrDefault(name, Value.NULL)
                            .withMarks(Marks.SENSITIVE)));
          }
        });
    return former;
  }

  private void noteFormer(InstanceAddress reader, Value object) {
    try {
      if (readAgain(site, reader, object) instanceof Snapshot found) {
        noteSensitive(reader, found.state().outputs());
      }
    } catch (DiagnosticException e) {
      // That the state is gone may be the very reason why the link is.
      site.log().debug(() -> "cannot read the state that " + reader + " used to read");
    }
  }

  private void hide(NameMap<OutputValue> outputs) {
    Value marked = RootView.marked(outputs);
    if (marked.containsMarks()) {
      secrets.add(marked);
      site.secrets().add(marked);
    }
  }

  private void noteSensitive(InstanceAddress reader, NameMap<OutputValue> outputs) {
    outputs.forEach((name, output) -> {
      if (output.sensitive()) {
        sensitive.computeIfAbsent(reader, _ -> ConcurrentHashMap.newKeySet()).add(name);
      }
    });
  }

  List<StateRead> reads() {
    return List.copyOf(new TreeMap<>(reads).values());
  }

  /** The variables that the manifest takes from other roots, with marks on what is to be hidden. */
  NameMap<Value> variables(Diagnostics found) {
    Map<String, Value> values = new HashMap<>();
    if (!site.root().linked().isEmpty()) {
      Scope scope = Scope.of(site.root().scope(), site.estate().functions());
      for (LinkedVariable variable : site.root().linked()) {
        values.put(
            variable.name(),
            variable.evaluate(
                scope,
                root ->
                    byName.get(root) instanceof RootView view
                        ? RootView.marked(view.after())
                        : Value.DYNAMIC,
                found));
      }
    }
    return NameMap.copyOf(values);
  }

  static NameMap<InputValue> inputs(NameMap<InputValue> own, NameMap<Value> linked) {
    Map<String, InputValue> all = new HashMap<>(own);
    linked.forEach((name, value) ->
        all.put(name, new InputValue(value.unmarkedDeep(), "in " + EstateManifest.NAME, null)));
    return NameMap.copyOf(all);
  }

  /** {@code fill} tells the weaver of the plan or the state. */
  Veil veil(
      Configuration configuration,
      NameMap<InputValue> inputs,
      NameMap<Value> linked,
      UnaryOperator<VeilWeaver> fill) {
    if (secrets.isEmpty()) {
      return Veil.NONE;
    }
    Project project = site.project();
    Map<String, Value> variables = new HashMap<>(inputs.mapValues((_, input) -> input.value()));
    variables.putAll(linked);
    return fill.apply(new VeilWeaver(project.providers(), sensitive, secrets))
        .weave(configuration, project.loading().installed().early(), variables);
  }

  @Override
  public boolean holdsReads() {
    return holdsReads;
  }

  @Override
  public Set<String> createdFirst() {
    return createdFirst;
  }
}
