package dev.loam.engine.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.config.graph.Digraph;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class SchedulerTest {
  private final Diagnostics diagnostics = new Diagnostics();
  private final Supervisor supervisor = new Supervisor(diagnostics, new Cancellation(), Log.OFF);
  private final Digraph<String> graph = new Digraph<>();
  private final List<String> started = new CopyOnWriteArrayList<>();

  @Test
  void reportsAWaitThatCanNeverEnd() {
    graph.require("a", "b");
    graph.require("b", "a");
    graph.require("c", "a");
    graph.add("free");
    assertThat(Scheduler.run(graph, supervisor, started::add)).containsOnlyKeys("a", "b", "c");
    assertThat(started).containsExactly("free");
    assertThat(diagnostics.list())
        .singleElement()
        .satisfies(error -> {
          assertThat(error.summary()).isEqualTo("A wait can never end");
          assertThat(error.detail()).contains("\n  a", "\n  b").doesNotContain("\n  c");
        });
  }

  @Test
  void keepsTheSlotForTheLongestChain() {
    graph.add("alone");
    graph.require("evaluate second", "first");
    graph.require("second", "evaluate second");
    graph.require("third", "second");
    Map<String, Integer> chains = graph.remaining(node -> node.startsWith("evaluate") ? 0 : 1);
    Scheduler.run(
        graph,
        1,
        supervisor,
        new Scheduler.Worker<>() {
          @Override
          public boolean run(String node) {
            return started.add(node);
          }

          @Override
          public boolean isLimited(String node) {
            return !isBrief(node);
          }

          @Override
          public boolean isBrief(String node) {
            return node.startsWith("evaluate");
          }

          @Override
          public int rank(String node) {
            return chains.get(node);
          }
        });
    assertThat(started).containsExactly("first", "evaluate second", "second", "alone", "third");
  }

  @Test
  void aWaitThatIsFoundLatePassesOnAFailureThatCameEarly() {
    graph.require("reader", "aim");
    graph.add("failing");
    Map<String, String> failures =
        Scheduler.run(
            graph,
            1,
            supervisor,
            new Scheduler.Worker<>() {
              @Override
              public boolean run(String node) {
                return started.add(node) && !node.equals("failing");
              }

              @Override
              public boolean isLimited(String node) {
                return true;
              }

              @Override
              public int rank(String node) {
                return node.equals("failing") ? 1 : 0;
              }

              @Override
              public List<Scheduler.Wait<String>> found(String node) {
                return node.equals("aim")
                    ? List.of(new Scheduler.Wait<>("reader", "failing"))
                    : List.of();
              }
            });
    assertThat(started).containsExactly("failing", "aim");
    assertThat(failures).isEqualTo(Map.of("failing", "failing", "reader", "failing"));
  }
}
