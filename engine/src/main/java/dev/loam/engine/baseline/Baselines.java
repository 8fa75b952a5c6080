package dev.loam.engine.baseline;

import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.apply.Applied;
import dev.loam.engine.order.Portion;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Bytes;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.plan.Footing;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.Schemas;
import dev.loam.model.state.Baseline;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Works out the baseline that an apply leaves. */
public final class Baselines {
  /** An object that this many applies in a row leave out loses its evidence. */
  private static final int MOST_EPOCHS = 8;

  private static final int SALT_BYTES = 16;

  /**
   * How an apply ended.
   *
   * @param state the applied one, with all that is to be hidden marked as sensitive
   * @param hiddenVariables the root variables that may hold other roots' secrets, which have no
   *     marks
   * @param veiled whether any value may be made from such a secret
   */
  public record Ending(
      Configuration configuration,
      ReferenceGraph graph,
      Schemas schemas,
      Secrets secrets,
      Footing footing,
      NameMap<InputValue> inputs,
      Plan plan,
      Portion portion,
      Applied applied,
      boolean succeeded,
      State state,
      Set<String> hiddenVariables,
      boolean veiled) {}

  private Baselines() {}

  /** {@code earlier} is asked for only if the apply left some object as it was. */
  public static Baseline after(Ending ending, Supplier<Baseline> earlier) {
    Plan plan = ending.plan();
    if (plan.mode() == PlanMode.DESTROY && ending.state().objects().isEmpty()) {
      return Baseline.NONE;
    }
    boolean converging =
        plan.mode() == PlanMode.NORMAL && ending.portion().stage() == Portion.Stage.MAIN;
    boolean complete = converging && plan.complete() && ending.succeeded();
    Baseline old = complete ? Baseline.NONE : earlier.get();
    if (old.isEmpty() && !converging) {
      return Baseline.NONE;
    }
    Bytes salt = old.isEmpty() ? newSalt() : old.salt();
    Salted salted = new Salted(salt);
    List<Baseline.Epoch> epochs = new ArrayList<>();
    Set<ObjectAddress> behind = new HashSet<>(ending.state().objects().keySet());
    if (converging) {
      Set<ObjectAddress> members = upToDate(ending);
      epochs.add(new EpochWriter(ending, salted).write(members, complete));
      behind.removeAll(members);
    }
    // The first pass of a plan has stored its drift already.
    Map<Long, Long> notes =
        old.isEmpty() || ending.portion().resumed() ? Map.of() : notes(plan, salted);
    boolean anchored = false;
    for (Baseline.Epoch epoch : old.epochs()) {
      // The last complete one tells what has been added since.
      boolean needed =
          behind.removeIf(
                  address -> epoch.digests().containsKey(salted.of(FactNames.member(address))))
              || !converging
              || (epoch.complete() && !anchored);
      anchored |= epoch.complete();
      if (needed && epochs.size() < MOST_EPOCHS) {
        Map<Long, Long> digests = new HashMap<>(epoch.digests());
        digests.putAll(notes);
        epochs.add(
            new Baseline.Epoch(
                epoch.complete(), epoch.versions(), Collections.unmodifiableMap(digests)));
      }
    }
    return new Baseline(salt, List.copyOf(epochs));
  }

  /** A salt must only be new, and {@code SecureRandom} would slow a small run. */
  private static Bytes newSalt() {
    byte[] salt = new byte[SALT_BYTES];
    ThreadLocalRandom.current().nextBytes(salt);
    return Bytes.wrap(salt);
  }

  private static Set<ObjectAddress> upToDate(Ending ending) {
    Set<ObjectAddress> members = new HashSet<>();
    ending.plan().changes().stream()
        .filter(change -> change.address().name().isManaged() && !change.after().isNull())
        .forEach(change -> members.add(change.address()));
    ApplyAccount account = ending.applied().account();
    account.failed().forEach(step -> members.remove(step.address()));
    account.notAttempted().forEach(held -> members.remove(held.address()));
    members.retainAll(ending.state().objects().keySet());
    return members;
  }

  /** Once the state has taken in a change from outside, no plan can see it any more. */
  private static Map<Long, Long> notes(Plan plan, Salted salted) {
    Map<Long, Long> notes = new HashMap<>();
    BiConsumer<InstanceAddress, List<String>> note =
        (address, path) -> {
          notes.put(salted.of(FactNames.drifted(address, path)), 0L);
          for (int length = 0; length <= path.size(); length++) {
            notes.put(salted.of(FactNames.stirred(address, path.subList(0, length))), 0L);
          }
        };
    for (ResourceChange drift : plan.drift()) {
      for (ValuePath path :
          drift.after().isNull()
              ? List.of(ValuePath.ROOT)
              : KeyPaths.differences(drift.before(), drift.after(), ValuePath.ROOT)) {
        if (!KeyPaths.alike(path.find(drift.before()), path.find(drift.after()))) {
          note.accept(drift.address().instance(), KeyPaths.of(path));
        }
      }
    }
    plan.background()
        .formerResults()
        .objects()
        .keySet()
        .forEach(address -> note.accept(address.instance(), List.of()));
    return notes;
  }

  /** Unknown if it needs an upgrade first. */
  public static Value decode(ObjectAddress address, StoredObject object, Schemas schemas) {
    try {
      return object.decode(address, schemas.resource(object.provider().source(), address.name()));
    } catch (DiagnosticException e) {
      return Value.DYNAMIC;
    }
  }
}
