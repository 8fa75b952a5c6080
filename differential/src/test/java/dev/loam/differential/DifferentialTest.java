package dev.loam.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.differential.compare.Aspect;
import dev.loam.differential.compare.Comparison;
import dev.loam.differential.compare.Disagreement;
import dev.loam.differential.generate.Generator;
import dev.loam.differential.history.HistoryStep;
import dev.loam.differential.history.Item.Argument;
import dev.loam.differential.history.Shrinker;
import dev.loam.differential.run.LibraryJson;
import dev.loam.differential.run.LoamEngine;
import dev.loam.differential.run.Runner;
import dev.loam.differential.run.Runner.Extent;
import dev.loam.differential.run.StepOutcome;
import dev.loam.testprovider.DriftingProvider;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DifferentialTest extends Steps {
  static String text(List<HistoryStep> history) {
    return history.stream()
        .map(step -> step.files() + " " + step.flags())
        .collect(Collectors.joining());
  }

  @Test
  void aSeedAlwaysGivesTheSameHistory() {
    assertThat(Generator.history(7, true))
        .isEqualTo(Generator.history(7, true))
        .isNotEqualTo(Generator.history(8, true));
  }

  @Test
  void historiesUseEveryFeature() {
    String all =
        LongStream.range(0, 100)
            .mapToObj(seed -> text(Generator.history(seed, false)))
            .collect(Collectors.joining());
    assertThat(
            Stream.of(
                    "\"../inner\"",
                    "for_each",
                    "[*]",
                    "[count.index]",
                    "depends_on",
                    "create_before_destroy",
                    "replace_triggered_by",
                    "ignore_changes",
                    "prevent_destroy",
                    "moved {",
                    "removed {",
                    "import {",
                    "check \"",
                    "precondition",
                    "postcondition",
                    "provisioner",
                    "-destroy",
                    "-refresh-only",
                    "-refresh=false",
                    "-target=module.",
                    "-replace=")
                .filter(feature -> !all.contains(feature)))
        .isEmpty();
    assertThat(all.contains("-exclude")).isFalse();
  }

  @Test
  void mostGeneratedStepsApply() {
    int steps = 0;
    int applied = 0;
    for (int seed = 1; seed <= 6; seed++) {
      String state = "";
      for (HistoryStep step : Generator.history(seed, true)) {
        StepOutcome outcome = run(step, state, Extent.STATE_ONLY);
        state = outcome.state();
        steps++;
        applied += outcome.apply().status() == 0 ? 1 : 0;
      }
    }
    assertThat(applied).isGreaterThan(steps / 2);
  }

  @Test
  void objectsOfTheDriftingProviderChangeAndVanishAlikeInEveryRun() throws IOException {
    String provider = DriftingProvider.listen(scratch.resolve("provider"));
    Runner runner =
        new Runner(
            new LoamEngine(Map.of("HOME", scratch.toString(), Differential.REATTACH, provider)),
            scratch);
    HistoryStep step =
        step(resource("a", Argument.of("count", "60"), Argument.of("input", "count.index")))
            .providedBy(DriftingProvider.SOURCE);
    String before = runner.run(step, "", Extent.STATE_ONLY).state();
    StepOutcome first = runner.run(step, before, Extent.PLAN_AND_APPLY);
    assertThat(LibraryJson.read(first.shown()).path("resource_drift").findValues("actions"))
        .map(Object::toString)
        .contains("[\"update\"]", "[\"delete\"]");
    StepOutcome second = runner.run(step, before, Extent.PLAN_AND_APPLY);
    assertThat(new Comparison(step, before, first, second).differences()).isEmpty();
  }

  @Test
  void randomIdsAreNoDifferenceButValuesAndDependenciesAre() {
    HistoryStep copying =
        step(resource("a"), resource("b", Argument.of("input", "terraform_data.a.id")));
    StepOutcome first = run(copying, "", Extent.PLAN_AND_APPLY);
    assertThat(first.state()).contains("<a#1>", "<b#1>");
    assertThat(
            new Comparison(copying, "", first, run(copying, "", Extent.PLAN_AND_APPLY))
                .differences())
        .isEmpty();

    StepOutcome other =
        run(
            step(resource("a"), resource("b", Argument.of("input", "1"))),
            "",
            Extent.PLAN_AND_APPLY);
    assertThat(new Comparison(copying, "", first, other).differences())
        .extracting(Disagreement::kind)
        .startsWith("changes after")
        .contains("objects attributes", "dependencies dependencies");
  }

  @Test
  void onlyAnOrderThatThePeerGuaranteesCounts() {
    HistoryStep forwards =
        step(resource("a"), resource("b", Argument.of("depends_on", "[terraform_data.a]")));
    HistoryStep backwards =
        step(resource("b"), resource("a", Argument.of("depends_on", "[terraform_data.b]")));
    StepOutcome peer = run(forwards, "", Extent.PLAN_AND_APPLY);
    StepOutcome loam = run(backwards, "", Extent.PLAN_AND_APPLY);
    String graph =
        """
        "[root] terraform_data.b" -> "[root] local.between"
        "[root] local.between" -> "[root] terraform_data.a"
        """;
    StepOutcome guaranteed =
        new StepOutcome(peer.plan(), peer.shown(), graph, peer.apply(), peer.state());
    assertThat(aspects(new Comparison(forwards, "", guaranteed, loam))).contains(Aspect.ORDER);
    assertThat(aspects(new Comparison(forwards, "", guaranteed, peer))).isEmpty();
    assertThat(aspects(new Comparison(forwards, "", peer, loam))).doesNotContain(Aspect.ORDER);
  }

  @Test
  void shrinkingLeavesOnlyWhatIsNeeded() {
    HistoryStep last =
        step(
            resource("a", Argument.of("count", "2")),
            resource(
                "b",
                Argument.of("count", "2"),
                new Argument("input", "[%s]", List.of("terraform_data.a", "42", "43"))));
    List<HistoryStep> history =
        List.of(
            Generator.history(1, false).getFirst(),
            new HistoryStep(last.modules(), 1, List.of("-destroy", "-refresh=false")));
    List<HistoryStep> shrunk =
        Shrinker.shrink(
            history, steps -> text(steps).contains("42") && steps.getLast().has("-destroy"));
    assertThat(text(shrunk))
        .isEqualTo("{main.tf=resource \"terraform_data\" \"b\" {\n  input = [42]\n}\n} [-destroy]");
  }
}
