package dev.loam.engine.eval;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.config.graph.Place;
import dev.loam.config.graph.Reference;
import dev.loam.config.graph.ReferenceResolver;
import dev.loam.config.tree.Repetition;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.InstanceKey;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an expression in a module sees. A reference that leads nowhere was reported when the graph
 * was built, and is unknown here.
 *
 * @param calls what the results of functions are held to
 * @param configured whether resources have their configured instances, not those with a value
 * @param picks the instance that each of some references is known to index
 */
public record ModuleScope(
    Frame frame,
    InstanceKey key,
    Value eachValue,
    @Nullable Value self,
    CallLedger calls,
    boolean configured,
    Map<Traversal, InstanceKey> picks)
    implements Scope {

  public ModuleScope withSelf(Value object) {
    return new ModuleScope(frame, key, eachValue, object, calls, configured, picks);
  }

  ModuleScope calling(CallLedger ledger) {
    return new ModuleScope(frame, key, eachValue, self, ledger, configured, picks);
  }

  ModuleScope withConfiguredInstances() {
    return new ModuleScope(frame, key, eachValue, self, calls, true, picks);
  }

  public ModuleScope picking(Map<Traversal, InstanceKey> picked) {
    return new ModuleScope(frame, key, eachValue, self, calls, configured, picked);
  }

  public ModuleScope withEachValue(Value value) {
    return new ModuleScope(frame, key, value, self, calls, configured, picks);
  }

  @Override
  public @Nullable Value element(Traversal collection) {
    InstanceKey picked = picks.isEmpty() ? null : picks.get(collection);
    if (picked == null) {
      return null;
    }
    return switch (Reference.parse(collection)) {
      case Reference.ToResource resource
          when frame.resource(resource.name()) instanceof Instances instances ->
          instances.finished(picked);
      case Reference.ToModule module
          when frame.child(module.call(), picked) instanceof Frame child ->
          child.allOutputs();
      default -> null;
    };
  }

  @Override
  public Binding resolve(Traversal reference) {
    Binding binding =
        switch (Reference.parse(reference)) {
          case Reference.ToVariable(String name) -> bind(frame.variables.get(name), 1);
          case Reference.ToLocal(String name) -> bind(frame.locals.get(name), 1);
          case Reference.ToResource resource -> resource(resource, reference);
          case Reference.ToModule module -> module(module);
          case Reference.ToContext(String object, String attribute) ->
              bind(context(object + "." + attribute), 1);
          case Reference.ToSelf _ -> bind(self, 0);
          case Reference.Malformed _ -> null;
        };
    return binding == null ? new Binding(Value.DYNAMIC, reference.steps().size()) : binding;
  }

  /**
   * For a reference from outside the configuration, which no graph has checked. Throws if it leads
   * nowhere.
   */
  public Binding resolveChecked(Traversal reference) {
    Diagnostics found = new Diagnostics();
    new ReferenceResolver(frame.surroundings().configuration(), frame.module(), found)
        .resolve(reference, Place.MODULE);
    found.throwIfErrors();
    return resolve(reference);
  }

  private static @Nullable Binding bind(@Nullable Value value, int steps) {
    return value == null ? null : new Binding(value, steps);
  }

  private @Nullable Binding resource(Reference.ToResource reference, Traversal text) {
    Instances instances = frame.resource(reference.name());
    if (instances == null) {
      return null;
    }
    InstanceKey named = reference.key();
    instances.requireFinished(named, text);
    if (named != null && instances.find(named) instanceof Value instance) {
      return new Binding(instance, reference.steps() + 1);
    }
    return new Binding(configured ? instances.configured() : instances.whole(), reference.steps());
  }

  private @Nullable Binding module(Reference.ToModule reference) {
    Frame.Children children = frame.calls.get(reference.call());
    if (children == null) {
      return null;
    }
    if (children.expansion instanceof Expansion.Undecided) {
      Type outputs = requireNonNull(children.frames.get(InstanceKey.NONE)).allOutputs().type();
      Type whole =
          switch (requireNonNull(frame.module().calls().get(reference.call())).repetition()) {
            case Repetition.Count _ -> Type.list(outputs);
            case Repetition.ForEach _ -> Type.map(outputs);
            case Repetition.Single _, Repetition.Enabled _ -> outputs;
          };
      return new Binding(Value.unknown(whole), 1);
    }
    Frame child = children.frames.get(requireNonNullElse(reference.key(), InstanceKey.NONE));
    Value output =
        child == null || reference.output() == null ? null : child.output(reference.output());
    return output == null
        ? new Binding(children.whole(), 1)
        : new Binding(output, reference.key() == null ? 2 : 3);
  }

  private @Nullable Value context(String name) {
    return switch (name) {
      case "count.index" ->
          key instanceof InstanceKey.Index ? key.value() : Value.unknown(Type.NUMBER);
      case "each.key" -> key instanceof InstanceKey.Name ? key.value() : Value.unknown(Type.STRING);
      case "each.value" -> eachValue;
      case "path.module" -> Value.of(frame.module().directory());
      default -> frame.surroundings().context(name);
    };
  }

  @Override
  public String quote(String text) {
    return frame.surroundings().secrets().mask(text);
  }

  @Override
  public @Nullable Function function(String name) {
    Function function = frame.surroundings().functions(frame.module()).find(name);
    return function == null ? null : calls.watch(name, function);
  }

  @Override
  public Collection<String> functionNames() {
    return frame.surroundings().functions(frame.module()).names();
  }
}
