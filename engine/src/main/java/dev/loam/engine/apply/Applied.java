package dev.loam.engine.apply;

import dev.loam.engine.eval.ModuleScope;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.state.State;
import java.time.Duration;
import java.util.Set;

/**
 * What an apply left behind, whether or not it succeeded.
 *
 * @param scope the root module's values
 * @param avoidableWaits how much sooner a pipelined apply would have ended, if by over a minute
 * @param done the operations that it and the passes before it carried out
 */
public record Applied(
    State state,
    ApplyAccount account,
    ModuleScope scope,
    Timeline timeline,
    Duration avoidableWaits,
    Set<String> done) {
  /** A smaller saving is not worth telling of. */
  public static final Duration WORTH_SAVING = Duration.ofMinutes(1);
}
