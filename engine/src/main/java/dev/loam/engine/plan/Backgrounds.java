package dev.loam.engine.plan;

import dev.loam.engine.evidence.ProviderSources;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.plan.Background;
import dev.loam.model.state.StoredObject;
import java.util.ArrayList;
import java.util.List;

/** Notes, while the old state is still at hand, what explaining the plan will need. */
final class Backgrounds {
  private Backgrounds() {}

  static Background of(Draft draft) {
    List<InstanceAddress> changedData = new ArrayList<>();
    draft
        .request
        .state()
        .objects()
        .forEach((address, old) -> {
          if (!address.name().isManaged()
              && draft.prior.get(address) instanceof StoredObject now
              && !now.attributes().equals(old.attributes())) {
            changedData.add(address.instance());
          }
        });
    return new Background(
        draft.request.variables().mapValues((_, input) -> ProviderSources.origin(input)),
        changedData);
  }
}
