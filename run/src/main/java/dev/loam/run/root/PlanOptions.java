package dev.loam.run.root;

import dev.loam.model.address.InstanceAddress;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Targeting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What shapes a plan.
 *
 * @param generate the file for generated configuration, if that is wanted
 */
public record PlanOptions(
    PlanMode mode,
    boolean refresh,
    Targeting targets,
    List<InstanceAddress> replace,
    @Nullable String generate,
    boolean converge) {
  public PlanOptions limitedTo(Targeting objects, List<InstanceAddress> replaced) {
    return new PlanOptions(mode, refresh, objects, replaced, generate, converge);
  }
}
