package dev.loam.net.http;

import dev.failsafe.Execution;
import dev.failsafe.RetryPolicy;
import dev.failsafe.RetryPolicyBuilder;
import dev.loam.model.run.Cancellation;
import dev.loam.net.Surroundings;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * The pauses between the tries of one request. Failsafe plans them. The waiting is done here, since
 * Failsafe would end it by interrupting the thread, which closes any file that the thread has open.
 */
final class Pauses {
  private static final Duration LEAST = Duration.ofMillis(2);
  private static final Duration WHILE_WINDING_UP = Duration.ofMillis(300);

  private final Surroundings surroundings;
  private final Retries retries;
  private final Execution<Boolean> plan;
  private int triesAfterInterrupt;

  Pauses(Surroundings surroundings, Retries retries) {
    this.surroundings = surroundings;
    this.retries = retries;
    triesAfterInterrupt = surroundings.onInterrupt() == Surroundings.OnInterrupt.WIND_UP ? 2 : 0;
    Duration first = max(LEAST, min(retries.shortest(), retries.longest()));
    RetryPolicyBuilder<Boolean> policy =
        RetryPolicy.<Boolean>builder()
            .handleResult(false)
            .withMaxRetries(retries.count())
            .withJitter(0.1);
    plan =
        Execution.of(
            (first.compareTo(retries.longest()) < 0
                    ? policy.withBackoff(first, retries.longest())
                    : policy.withDelay(first))
                .build());
  }

  /** Waits after a failure, and says whether to try again. The server may have asked for longer. */
  boolean take(Duration asked) {
    plan.recordResult(false);
    if (plan.isComplete()) {
      return false;
    }
    Duration pause = max(plan.getDelay(), min(asked, retries.longest()));
    CompletableFuture<Boolean> stopped = after(pause);
    try (Cancellation.Subscription _ =
        surroundings.cancellation().onRequest(() -> stopped.complete(true))) {
      if (!stopped.join() && !surroundings.cancellation().isRequested()) {
        return true;
      }
    }
    return triesAfterInterrupt-- > 0 && !after(min(pause, WHILE_WINDING_UP)).join();
  }

  private static CompletableFuture<Boolean> after(Duration pause) {
    return new CompletableFuture<Boolean>()
        .completeOnTimeout(false, pause.toMillis(), TimeUnit.MILLISECONDS);
  }

  private static Duration min(Duration one, Duration other) {
    return one.compareTo(other) < 0 ? one : other;
  }

  private static Duration max(Duration one, Duration other) {
    return one.compareTo(other) > 0 ? one : other;
  }
}
