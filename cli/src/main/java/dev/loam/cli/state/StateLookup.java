package dev.loam.cli.state;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Suggestions;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.Target;
import dev.loam.model.state.State;
import dev.loam.storage.session.StateSession;
import java.util.List;

/** Finds what an address names in a state. */
final class StateLookup {
  private StateLookup() {}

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

  /** Throws if there is none. */
  static List<InstanceAddress> matching(State state, Target target) {
    List<InstanceAddress> found = instances(state).stream().filter(target::contains).toList();
    if (found.isEmpty()) {
      throw new DiagnosticException(
          "Nothing matches " + target,
          "The state has no such object."
              + Suggestions.hint(
                  target.toString(),
                  instances(state).stream().map(InstanceAddress::toString).toList()));
    }
    return found;
  }
}
