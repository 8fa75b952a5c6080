package dev.loam.cli.state;

import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Suggestions;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.Target;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.storage.format.ObjectJson;
import dev.loam.storage.session.StateSession;
import java.util.ArrayList;
import java.util.List;

/** Finds what an address names in a state. */
final class StateLookup {
  private static final Flag ID =
      Flag.valued("id", "ID", "Keep only the instances whose id attribute is this.");

  private StateLookup() {}

  /** That of a command which works on the {@link #selected} instances. */
  static Usage usage(String description) {
    return Usage.of(description, ID, Flags.STATE)
        .with(Flags.VARIABLES)
        .taking("[ADDRESS...]", 0, Integer.MAX_VALUE);
  }

  static State require(StateSession session) {
    if (session.snapshot() == null) {
      throw new DiagnosticException(
          "There is no state",
          "Nothing is stored at " + session.location() + ". An apply creates it.");
    }
    return session.state();
  }

  static List<InstanceAddress> instances(State state) {
    return state.objects().keySet().stream().map(ObjectAddress::instance).distinct().toList();
  }

  /** The instances within the operands, or all if there are none, narrowed by {@code -id}. */
  static List<InstanceAddress> selected(State state, Arguments arguments) {
    List<InstanceAddress> all = instances(state);
    List<InstanceAddress> found = new ArrayList<>(arguments.operands().isEmpty() ? all : List.of());
    for (String operand : arguments.operands()) {
      Target target = Addresses.target(operand);
      if (!found.addAll(all.stream().filter(target::contains).toList())) {
        throw noMatch(state, target);
      }
    }
    if (arguments.text(ID) instanceof String id) {
      found.removeIf(address ->
          !(state.objects().get(address.current()) instanceof StoredObject object
              && id.equals(ObjectJson.idOf(object))));
    }
    return found;
  }

  static DiagnosticException noMatch(State state, Target target) {
    return new DiagnosticException(
        "Nothing matches " + target,
        "The state has no such object."
            + Suggestions.hint(
                target.toString(),
                instances(state).stream().map(InstanceAddress::toString).toList()));
  }

  /** For an address that has no current object. */
  static DiagnosticException noInstance(State state, InstanceAddress address) {
    Target target = Target.of(address);
    return instances(state).stream()
        .filter(target::contains)
        .findFirst()
        .map(near ->
            new DiagnosticException(
                "No instance " + address,
                near.equals(address)
                    ? "It has only deposed objects, which the next apply deletes."
                    : "The resource has count or for_each, so name one instance, such as "
                        + near
                        + "."))
        .orElseGet(() -> noMatch(state, target));
  }
}
