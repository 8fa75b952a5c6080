package dev.loam.model.state;

import dev.loam.model.address.ObjectAddress;
import dev.loam.values.NameMap;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Decides which attempt an import settles. */
public final class Adoptions {
  private Adoptions() {}

  /**
   * Each import settles at most one: the attempt that is known to have made this object or else, of
   * those at its address, the one that is most like it.
   */
  public static Map<ObjectAddress, Attempt> match(
      List<Attempt> unsettled, State state, List<ObjectAddress> imported) {
    Map<ObjectAddress, Attempt> settled = new TreeMap<>();
    List<Attempt> open = new ArrayList<>(unsettled);
    for (ObjectAddress address : imported) {
      if (!open.isEmpty() && state.objects().get(address) instanceof StoredObject object) {
        NameMap<Value> attributes = Clues.of(ValueJson.decodeImplied(object.attributes().array()));
        String id = attributes.get("id") instanceof StringValue text ? text.asString() : null;
        open.stream()
            .filter(attempt ->
                attempt.objectId() == null
                    ? attempt.address().equals(address)
                    : attempt.objectId().equals(id)
                        && attempt.address().name().type().equals(address.name().type()))
            .max(
                Comparator.comparing((Attempt attempt) -> attempt.objectId() != null)
                    .thenComparing(attempt -> attempt.address().equals(address))
                    .thenComparingInt(
                        attempt -> Clues.likeness(attempt.intent().arguments(), attributes))
                    .thenComparing(Attempt::stage)
                    .thenComparing(Attempt.ORDER))
            .ifPresent(attempt -> {
              settled.put(address, attempt);
              open.remove(attempt);
            });
      }
    }
    return settled;
  }
}
