package dev.loam.storage.edit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.address.ResourceName;
import dev.loam.model.address.Target;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Objects given new addresses, within one state or from one state to another.
 *
 * @param steps one for each module instance that holds objects, or one for the resource or instance
 */
public record StateMove(List<Step> steps, State source, State destination) {
  public record Step(Target from, Target to) {}

  /** With no {@code other} state, the source and the destination of the result are the same. */
  public static StateMove of(State state, @Nullable State other, Target from, Target to) {
    List<ObjectAddress> moving =
        state.objects().keySet().stream()
            .filter(address -> isWithin(address.instance(), from))
            .toList();
    if (moving.isEmpty()) {
      throw refusal(from, "The state has no such object.");
    }
    Map<ObjectAddress, StoredObject> source = new HashMap<>(state.objects());
    moving.forEach(source::remove);
    Map<ObjectAddress, StoredObject> destination =
        other == null ? source : new HashMap<>(other.objects());
    Set<ModuleInstance> usedModules = new HashSet<>();
    Set<InstanceAddress> usedInstances = new HashSet<>();
    Map<ResourceAddress, ProviderAddress> providers = new HashMap<>();
    (other == null ? state : other)
        .objects()
        .forEach((address, object) -> {
          usedModules.add(address.instance().module());
          usedInstances.add(address.instance());
          providers.put(address.resource(), object.provider());
        });
    boolean wholeResource =
        from.key().equals(InstanceKey.NONE)
            && moving.stream()
                .anyMatch(address -> !address.instance().key().equals(InstanceKey.NONE));
    Set<Step> steps = new LinkedHashSet<>();
    for (ObjectAddress address : moving) {
      InstanceAddress old = address.instance();
      InstanceAddress moved;
      boolean taken;
      Step step;
      if (from.resource() == null) {
        moved =
            new ResourceAddress(moduleAfter(old.module(), from, to), old.name())
                .instance(old.key());
        taken = usedModules.contains(moved.module());
        step =
            new Step(
                new Target(old.module(), null, InstanceKey.NONE),
                new Target(moved.module(), null, InstanceKey.NONE));
      } else {
        ResourceAddress resource = resourceAfter(old.name(), from, to, wholeResource);
        moved = resource.instance(wholeResource ? old.key() : to.key());
        taken = wholeResource ? providers.containsKey(resource) : usedInstances.contains(moved);
        step =
            new Step(from, Target.of(wholeResource ? resource.instance(InstanceKey.NONE) : moved));
      }
      if (taken) {
        throw refusal(from, "The state already has " + step.to() + ". Move or remove that first.");
      }
      steps.add(step);
      // The format keeps one provider configuration for all instances of a resource.
      StoredObject object = requireNonNull(state.objects().get(address));
      destination.put(
          new ObjectAddress(moved, address.deposed()),
          providers.get(moved.resource()) instanceof ProviderAddress shared
                  && !shared.configuration().equals(object.provider().configuration())
              ? object.withProvider(shared)
              : object);
    }
    // As in Terraform, the next apply records these dependencies afresh.
    destination.replaceAll((address, object) ->
        address.isCurrent()
                && object.dependencies().stream().anyMatch(dependency -> names(from, dependency))
            ? object.withOrdering(List.of(), object.createBeforeDestroy())
            : object);
    return new StateMove(
        List.copyOf(steps),
        state.withObjects(source),
        requireNonNullElse(other, state).withObjects(destination));
  }

  /** A module without a key means the one instance that has none, unlike in a target. */
  private static boolean isWithin(InstanceAddress address, Target from) {
    List<ModuleInstance.Step> steps = from.module().steps();
    return from.contains(address)
        && address.module().steps().subList(0, steps.size()).equals(steps);
  }

  private static boolean names(Target from, ConfigResource dependency) {
    return from.touches(dependency)
        && (from.resource() != null
            || from.module().equals(ModuleInstance.unkeyed(from.module().path())));
  }

  private static ModuleInstance moduleAfter(ModuleInstance module, Target from, Target to) {
    if (to.resource() != null) {
      throw refusal(
          from, "A module can move only to a module's address, and " + to + " is a resource's.");
    }
    return to.module()
        .resolve(
            new ModuleInstance(
                module.steps().subList(from.module().steps().size(), module.steps().size())));
  }

  private static ResourceAddress resourceAfter(
      ResourceName name, Target from, Target to, boolean whole) {
    ResourceName renamed = to.resource();
    if (renamed == null) {
      throw refusal(
          from,
          "A resource can move only to a resource's address, such as " + to + "." + name + ".");
    }
    if (renamed.mode() != name.mode() || !renamed.type().equals(name.type())) {
      throw refusal(
          from, to + " is of another type. Only the name, the key and the module can change.");
    }
    if (whole && !to.key().equals(InstanceKey.NONE)) {
      throw refusal(
          from,
          "It stands for all instances of the resource, and "
              + to
              + " for one. Give both a key, or neither.");
    }
    return new ResourceAddress(to.module(), renamed);
  }

  private static DiagnosticException refusal(Target from, String detail) {
    return new DiagnosticException("Cannot move " + from, detail);
  }
}
