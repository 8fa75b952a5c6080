package dev.loam.workers.root;

import dev.loam.engine.order.PortionSteps;
import dev.loam.engine.order.Step;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.plan.Plan;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Works out how far a lost worker got with a pass, from the calls that it announced and the state
 * that its journal gives.
 *
 * @param done as {@link Portion#done} names them
 * @param doubts a line for each thing whose outcome is not known
 */
record Resumption(Set<String> done, ApplyAccount account, List<String> doubts) {
  /** A worker notes each of these in the run's store, before it goes on. */
  record Noted(ObjectAddress address, Deed deed) {}

  enum Deed {
    CREATE,
    UPDATE,
    DELETE,
    INVOKE,
    PROVISION,
    FAIL
  }

  /** {@code checked} says which blocks have postconditions, which may have failed unseen. */
  static Resumption of(
      Plan plan, State state, Set<Noted> notes, Predicate<ConfigResource> checked) {
    Set<String> done = new HashSet<>();
    Set<String> doubts = new TreeSet<>();
    Map<Deed, Integer> counts = new HashMap<>();
    for (Noted note : notes) {
      ObjectAddress address = note.address();
      StoredObject before = plan.prior().objects().get(address);
      StoredObject now = state.objects().get(address);
      boolean differs =
          now != null && (before == null || !before.attributes().equals(now.attributes()));
      Predicate<Deed> also = deed -> notes.contains(new Noted(address, deed));
      boolean known =
          switch (note.deed()) {
            case CREATE ->
                now != null
                    && !now.tainted()
                    && (differs || also.test(Deed.DELETE))
                    && !checked.test(address.resource().config());
            case UPDATE -> differs && !checked.test(address.resource().config());
            case DELETE -> now == null || also.test(Deed.CREATE);
            // What follows a provisioner answers for it.
            case PROVISION -> also.test(Deed.CREATE) || also.test(Deed.DELETE);
            case INVOKE, FAIL -> false;
          };
      if (!known) {
        doubts.add(
            address
                + ": "
                + switch (note.deed()) {
                  case CREATE ->
                      now != null && now.tainted()
                          ? "it was created, and is tainted"
                          : "a create was started";
                  case UPDATE -> "an update was started";
                  case DELETE -> "a delete was started";
                  case PROVISION -> "a provisioner was started";
                  case INVOKE -> "it was invoked";
                  case FAIL -> "its change failed";
                });
      } else if (note.deed() != Deed.PROVISION) {
        done.add(PortionSteps.name(Step.Operation.Kind.valueOf(note.deed().name()), address));
        counts.merge(note.deed(), 1, Integer::sum);
      }
    }
    if (!notes.isEmpty()) {
      plan.invocations().forEach(each -> doubts.add(each + ": it may have run, or be due"));
    }
    return new Resumption(
        done,
        new ApplyAccount(
            0,
            counts.getOrDefault(Deed.CREATE, 0),
            counts.getOrDefault(Deed.UPDATE, 0),
            counts.getOrDefault(Deed.DELETE, 0),
            List.of(),
            List.of(),
            List.of()),
        List.copyOf(doubts));
  }
}
