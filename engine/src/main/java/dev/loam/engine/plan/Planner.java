package dev.loam.engine.plan;

import dev.loam.engine.eval.ProviderPool;
import dev.loam.engine.eval.Run;
import dev.loam.engine.order.Agenda;
import dev.loam.engine.validate.Validator;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import java.util.Map;

/** Makes one kind of plan, and says what applying it takes. Nothing else asks for the mode. */
public interface Planner {
  static Planner of(PlanMode mode) {
    return switch (mode) {
      case NORMAL -> new ChangePlanner();
      case INVOKE -> new InvokePlanner();
      case DESTROY -> new DestroyPlanner();
      case REFRESH_ONLY -> new RefreshPlanner(Map.of());
    };
  }

  Planned plan(Run run, ProviderPool providers, PlanRequest request);

  /** It follows from the plan and the configuration alone, so a saved plan needs to keep none. */
  Agenda agenda(Run run, Plan plan);

  /** Finds the mistakes that stop this kind of plan before it starts. */
  default void validate(Run run, ProviderPool providers) {
    Validator.validate(run, providers);
  }
}
