package dev.loam.engine;

import dev.loam.config.tree.Configuration;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.eval.RootOutputs;
import dev.loam.engine.plan.Deferring;
import dev.loam.engine.plan.PlanRequest;
import dev.loam.engine.plan.Planned;
import dev.loam.engine.plan.RefreshPlanner;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Targeting;
import dev.loam.model.state.OutputValue;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Imports one object straight into the state, as {@code loam import} does. */
public final class SingleImport {
  private SingleImport() {}

  /**
   * The state with the object, and with data sources and outputs brought up to date. Throws on any
   * error.
   */
  public static State run(
      Engine engine,
      Configuration configuration,
      State state,
      NameMap<InputValue> variables,
      InstanceAddress address,
      String id,
      Diagnostics diagnostics) {
    if (!address.name().isManaged()) {
      throw refusal(address, "Only a managed resource can be imported into.");
    }
    if (configuration.resource(address.resource().config()) == null) {
      throw refusal(
          address,
          "The configuration has no such resource. Write its block first, or use an import block"
              + " with \"loam plan -generate-config-out=FILE\".");
    }
    if (state.objects().containsKey(address.current())) {
      throw refusal(
          address,
          "The state already has an object there. To put another in its place, run \"loam state"
              + " rm\" first.");
    }
    Planned planned =
        engine.plan(
            new RefreshPlanner(Map.of(address, id)),
            new PlanRequest(
                PlanMode.REFRESH_ONLY,
                state,
                variables,
                false,
                Targeting.EVERYTHING,
                List.of(),
                null,
                Deferring.NEVER,
                true));
    Plan plan = planned.plan();
    diagnostics.throwIfErrors();
    StoredObject object = plan.prior().objects().get(address.current());
    if (object == null) {
      throw refusal(
          address,
          "The configuration has no instance with that key, or its instances are not known yet.");
    }
    if (plan.drift().stream()
        .anyMatch(change -> change.address().equals(address.current()) && change.moved())) {
      throw refusal(address, "An object in the state is about to move to that address.");
    }
    Map<ObjectAddress, StoredObject> objects = new HashMap<>(state.objects());
    plan.prior()
        .objects()
        .forEach((at, found) -> {
          if (!at.name().isManaged()) {
            objects.put(at, found);
          }
        });
    objects.put(address.current(), object);
    // An output that is only partly known may be new, but never takes the place of a stored one.
    Map<String, OutputValue> outputs = new HashMap<>(plan.prior().outputs());
    RootOutputs.partial(planned.scope().frame(), plan.outputs().keySet())
        .forEach(outputs::putIfAbsent);
    return State.of(objects, outputs, plan.checks());
  }

  private static DiagnosticException refusal(InstanceAddress address, String detail) {
    return new DiagnosticException("Cannot import " + address, detail);
  }
}
