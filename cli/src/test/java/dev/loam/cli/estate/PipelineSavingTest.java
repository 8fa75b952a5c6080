package dev.loam.cli.estate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.engine.order.Portion;
import dev.loam.model.plan.PlanMode;
import dev.loam.run.estate.PassOrder;
import dev.loam.run.work.RootLink;
import dev.loam.run.work.RootPlan;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineSavingTest {
  /** Two roots in a chain take 10 minutes each, and could take 7. A third runs beside them. */
  @ParameterizedTest
  @CsvSource({"1, 6", "18, 2", "25, 0"})
  void onlyTheLongestChainCounts(int beside, int saved) {
    RootPlan.Footprint creates = new RootPlan.Footprint(true, false, false, false, false, false);
    PassOrder order =
        new PassOrder(
            PlanMode.NORMAL,
            Map.of("base", creates, "app", creates, "side", creates),
            List.of(new RootLink("app", "base", RootLink.Kind.AFTER, "", "")));
    assertThat(
            order.avoidableWaits(
                Map.ofEntries(pass("base", 10, 3), pass("app", 10, 3), pass("side", beside, 0))))
        .hasMinutes(saved);
  }

  private static Map.Entry<PassOrder.RootPass, PassOrder.Timing> pass(
      String root, int taken, int avoidable) {
    return Map.entry(
        new PassOrder.RootPass(root, Portion.Stage.MAIN),
        new PassOrder.Timing(Duration.ofMinutes(taken), Duration.ofMinutes(avoidable)));
  }
}
