package dev.loam.engine.apply;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.config.graph.Digraph;
import dev.loam.engine.order.Step;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ForecastTest {
  private final Step slowFirst = new Step.Join();
  private final Step quickFirst = new Step.Join();
  private final Step quickSecond = new Step.Join();
  private final Step slowSecond = new Step.Join();
  private final Map<Step, Duration> durations =
      Map.of(
          slowFirst,
          Duration.ofMinutes(5),
          quickFirst,
          Duration.ofMinutes(1),
          quickSecond,
          Duration.ofMinutes(1),
          slowSecond,
          Duration.ofMinutes(5));

  @Test
  void countsWaitsAndSlots() {
    Digraph<Step> graph = new Digraph<>();
    graph.require(quickSecond, slowFirst);
    graph.require(slowSecond, quickFirst);
    assertThat(Forecast.of(graph, durations, _ -> 0, 2)).hasMinutes(6);
    assertThat(Forecast.of(graph, durations, _ -> 0, 1)).hasMinutes(12);

    Step block = new Step.Join();
    graph.require(block, slowFirst);
    graph.require(slowSecond, block);
    assertThat(Forecast.of(graph, durations, _ -> 0, 2)).hasMinutes(10);
  }
}
