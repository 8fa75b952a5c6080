package dev.loam.run.root;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.plan.Plan;

/** Shows a plan that was just made, and says whether it may be applied. */
public interface Approver {
  boolean isGiven(Plan plan, Diagnostics found);
}
