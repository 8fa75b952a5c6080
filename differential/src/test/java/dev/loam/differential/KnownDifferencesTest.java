package dev.loam.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.differential.compare.Aspect;
import dev.loam.differential.compare.Comparison;
import dev.loam.differential.compare.KnownDifferences;
import dev.loam.differential.history.HistoryStep;
import dev.loam.differential.history.Item;
import dev.loam.differential.history.Item.Argument;
import dev.loam.differential.history.Item.Block;
import dev.loam.differential.run.ComparedEngine.Result;
import dev.loam.differential.run.Runner.Extent;
import dev.loam.differential.run.StepOutcome;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class KnownDifferencesTest extends Steps {
  static final Block FAILING_DELETION =
      Block.of(
          "provisioner \"local-exec\"",
          Argument.of("when", "destroy"),
          Argument.of("command", "\"false\""));
  static final String OUTPUT = "\"outputs\":{\"o\":{\"value\":\"%s\"}}";

  @Test
  void aCycleIsOnPurposeOnlyIfADeletionIsInIt() {
    assertThat(reasonsWhenThePeerSays("Cycle: terraform_data.a (destroy), terraform_data.b"))
        .containsExactly("cycle-through-a-deletion");
    assertThat(reasonsWhenThePeerSays("Cycle: terraform_data.a, terraform_data.b"))
        .containsExactly("none");
    assertThat(reasonsWhenThePeerSays("Invalid index")).containsExactly("none");
  }

  @Test
  void aSettingThatOpenTofuDoesNotStoreIsOnPurposeUnlessTheObjectWasCreatedFirst() {
    Block first = Block.of("lifecycle", Argument.of("create_before_destroy", "true"));
    UnaryOperator<String> dropped = state -> state.replace("\"create_before_destroy\":true,", "");
    assertThat(reasonsInOpenTofu(step(resource("a", Argument.of("input", "1"), first)), dropped))
        .containsExactly("spread-setting-is-stored");
    assertThat(
            reasonsInOpenTofu(
                step(resource("a", Argument.of("triggers_replace", "1"), first)), dropped))
        .containsExactly("none");
  }

  @Test
  void anOutputThatOnlyOpenTofuStoresIsOnPurposeOnlyIfAPartIsMadeUp() {
    HistoryStep targeted =
        new HistoryStep(
            step(resource("a", Argument.of("input", "1"))).modules(),
            1,
            List.of("-target=terraform_data.a"));
    assertThat(
            reasonsInOpenTofu(
                targeted, state -> state.replace("\"outputs\":{}", OUTPUT.formatted("v1-none"))))
        .containsExactly("output-is-not-made-up");
    assertThat(
            reasonsInOpenTofu(
                targeted, state -> state.replace("\"outputs\":{}", OUTPUT.formatted("v1-v2"))))
        .containsExactly("none");
  }

  @Test
  void aVariableThatOnlyOpenTofuRejectsIsOnPurposeUnderExcludeOnlyInADestroy() {
    KnownDifferences known = new KnownDifferences(true, Set.of());
    String error = "Invalid value for variable";
    String exclude = "-exclude=terraform_data.b";
    assertThat(reasons(known, whenThePeerSays(error, "-destroy", exclude)))
        .containsExactly("outside-the-targets");
    assertThat(reasons(known, whenThePeerSays(error, "-target=terraform_data.a")))
        .containsExactly("outside-the-targets");
    assertThat(reasons(known, whenThePeerSays(error, exclude))).containsExactly("none");
  }

  @Test
  void aDoubtedDifferenceCounts() {
    Comparison comparison = whenThePeerSays("Cycle: terraform_data.a (destroy)");
    assertThat(reasons(new KnownDifferences(false, Set.of("cycle-through-a-deletion")), comparison))
        .containsExactly("none");
  }

  /** The peer's deletion of "a" does not wait, as if the state did not say that "b" needs it. */
  @Test
  void aDeletionThatAFailureHoldsBackIsOnPurposeOnlyIfTheUnfinishedDependOnIt() {
    String loose = run(step(resource("a"), resource("b")), "", Extent.PLAN_AND_APPLY).state();
    Block dependent = resource("b", Argument.of("depends_on", "[terraform_data.a]"));
    String tied = run(step(resource("a"), dependent), "", Extent.PLAN_AND_APPLY).state();
    HistoryStep step = step(resource("b", Argument.of("count", "0"), FAILING_DELETION));
    StepOutcome peer = run(step, loose, Extent.PLAN_AND_APPLY);
    StepOutcome loam = run(step, tied, Extent.PLAN_AND_APPLY);
    KnownDifferences known = new KnownDifferences(false, Set.of());
    assertThat(reasons(known, new Comparison(step, tied, peer, loam)))
        .contains("failure-keeps-an-object");
    UnaryOperator<String> untie = json -> json.replace("[\"terraform_data.a\"]", "[]");
    StepOutcome unrelated =
        new StepOutcome(
            loam.plan(), untie.apply(loam.shown()), "", loam.apply(), untie.apply(loam.state()));
    assertThat(reasons(known, new Comparison(step, loose, peer, unrelated)))
        .contains("none")
        .doesNotContain("failure-keeps-an-object");
  }

  @Test
  void anExcludedObjectThatOpenTofuDeletesExcusesNothingElse() {
    String before = run(step(resource("a")), "", Extent.PLAN_AND_APPLY).state();
    StepOutcome peer = run(step(resource("b"), resource("c")), before, Extent.PLAN_AND_APPLY);
    HistoryStep step =
        new HistoryStep(step(resource("b")).modules(), 1, List.of("-exclude=terraform_data.a"));
    Comparison comparison =
        new Comparison(step, before, peer, run(step, before, Extent.PLAN_AND_APPLY));
    KnownDifferences known = new KnownDifferences(true, Set.of());
    assertThat(comparison.differences())
        .filteredOn(each -> each.topic().aspect() == Aspect.CHANGES)
        .map(each -> each.topic().subject() + " " + known.explain(comparison, each).orElse("none"))
        .containsExactly("terraform_data.a excluded-leftover-stays", "terraform_data.c none");
  }

  @Test
  void aPlannedOutputThatAFailureHoldsBackIsOnPurposeOnlyBehindABlockWithNoInstances() {
    Block failing =
        resource("a", Block.of("provisioner \"local-exec\"", Argument.of("command", "\"false\"")));
    for (String count : List.of("0", "1")) {
      Block link =
          resource("b", Argument.of("count", count), Argument.of("input", "terraform_data.a.id"));
      Block output =
          Block.of("output \"o\"", Argument.of("value", "[terraform_data.b, terraform_data.c.id]"));
      assertThat(
              reasonsInOpenTofu(
                  new HistoryStep(
                      step(failing, link, resource("c"), output).modules(),
                      1,
                      List.of("-replace=terraform_data.a")),
                  state ->
                      state.replaceFirst(
                          "\"outputs\":\\{.*?},(?=\"res)", OUTPUT.formatted("v") + ",")))
          .isNotEmpty()
          .containsOnly(count.equals("0") ? "failure-holds-back-an-output" : "none");
    }
  }

  @Test
  void anOutputThatOpenTofuStoresInALimitedRefreshIsOnPurposeOnlyUnderThatMode() {
    UnaryOperator<String> stores = state -> state.replace("\"outputs\":{}", OUTPUT.formatted("v1"));
    List<Item> modules = step(resource("a")).modules();
    assertThat(
            reasonsInOpenTofu(
                new HistoryStep(modules, 1, List.of("-refresh-only", "-target=terraform_data.a")),
                stores))
        .containsExactly("limited-refresh-keeps-to-the-plan");
    assertThat(reasonsInOpenTofu(new HistoryStep(modules, 1, List.of("-refresh-only")), stores))
        .containsExactly("none");
  }

  @Test
  void driftThatOnlyOpenTofuSeesIsOnPurposeOnlyIfTheObjectIsForgotten() {
    String before = run(step(resource("a")), "", Extent.PLAN_AND_APPLY).state();
    String drift =
        """
        {"resource_drift":[{"address":"terraform_data.a","change":{"actions":["update"]}}],\
        """;
    for (String destroy : List.of("false", "true")) {
      HistoryStep step =
          step(
              Block.of(
                  "removed",
                  Argument.of("from", "terraform_data.a"),
                  Block.of("lifecycle", Argument.of("destroy", destroy))));
      StepOutcome loam = run(step, before, Extent.PLAN_AND_APPLY);
      StepOutcome peer =
          new StepOutcome(
              loam.plan(), drift + loam.shown().substring(1), "", loam.apply(), loam.state());
      assertThat(
              reasons(
                  new KnownDifferences(true, Set.of()), new Comparison(step, before, peer, loam)))
          .isNotEmpty()
          .containsOnly(destroy.equals("false") ? "forgotten-is-not-read" : "none");
    }
  }

  @Test
  void aDependencyThatOpenTofuDropsInARepeatedModuleIsOnPurposeOnlyBehindALiteralIndex() {
    Block call =
        Block.of("module \"m\"", Argument.of("source", "\"./inner\""), Argument.of("count", "1"));
    for (String index : List.of("0", "*")) {
      Block inner =
          Block.of(
              "inner",
              resource("a", Argument.of("count", "1")),
              resource("b", Argument.of("input", "terraform_data.a[" + index + "].id")));
      HistoryStep step =
          new HistoryStep(List.of(Block.of(HistoryStep.ROOT, call), inner), 1, List.of());
      assertThat(
              reasonsInOpenTofu(
                  step, state -> state.replace("[\"module.m.terraform_data.a\"]", "[]")))
          .containsExactly(index.equals("0") ? "literal-index-is-a-dependency" : "none");
    }
  }

  @Test
  void aCheckThatThePeerLeavesUnknownIsOnPurposeOnlyIfAKeyHasOnlyADeposedObject() {
    String current =
        run(step(resource("a", Argument.of("count", "1"))), "", Extent.PLAN_AND_APPLY).state();
    String deposed = current.replace("\"index_key\":0", "\"index_key\":0,\"deposed\":\"0000000a\"");
    Block condition = rule("assert", "length(terraform_data.a) == 0");
    HistoryStep step =
        step(resource("a", Argument.of("count", "0")), Block.of("check \"c\"", condition));
    for (String before : List.of(deposed, current)) {
      StepOutcome loam = run(step, before, Extent.PLAN_AND_APPLY);
      StepOutcome peer =
          new StepOutcome(
              loam.plan(), loam.shown(), "", loam.apply(), loam.state().replace("pass", "unknown"));
      assertThat(
              reasons(
                  new KnownDifferences(false, Set.of()), new Comparison(step, before, peer, loam)))
          .isNotEmpty()
          .containsOnly(before.equals(deposed) ? "deposed-object-is-no-instance" : "none");
    }
  }

  @Test
  void anOutputsCheckThatThePeerLeavesUnknownIsOnPurposeOnlyIfItsApplyLacksTheOutput() {
    Block condition = rule("precondition", "terraform_data.a.input == 1");
    Block inner =
        Block.of(
            "inner",
            resource("a", Argument.of("input", "1")),
            Block.of("output \"o\"", Argument.of("value", "1"), condition));
    Block root =
        Block.of(
            HistoryStep.ROOT,
            Block.of("module \"m\"", Argument.of("source", "\"./inner\"")),
            Block.of("output \"o\"", Argument.of("value", "module.m.o")));
    HistoryStep step = new HistoryStep(List.of(root, inner), 1, List.of("-target=module.m"));
    StepOutcome loam = run(step, "", Extent.PLAN_AND_APPLY);
    for (String other : List.of("root", "module.m.output.o (expand)")) {
      String graph = "\"[root] " + other + "\" -> \"[root] module.m.terraform_data.a\"\n";
      StepOutcome peer =
          new StepOutcome(
              loam.plan(),
              loam.shown(),
              graph,
              loam.apply(),
              loam.state().replace("pass", "unknown"));
      assertThat(
              reasons(new KnownDifferences(false, Set.of()), new Comparison(step, "", peer, loam)))
          .isNotEmpty()
          .containsOnly(other.equals("root") ? "targeted-apply-keeps-to-the-plan" : "none");
    }
  }

  /** The peer's read does not wait for the module, so its deletion is not held back. */
  @Test
  void aLeftoverThatAnUnfinishedReadWaitsForIsKeptOnPurpose() {
    Block call = Block.of("module \"m\"", Argument.of("source", "\"./inner\""));
    Block last = Block.of("lifecycle", Argument.of("create_before_destroy", "true"));
    Block failing =
        resource("b", Block.of("provisioner \"local-exec\"", Argument.of("command", "\"false\"")));
    Block read =
        Block.of(
            "data \"terraform_remote_state\" \"d\"",
            Argument.of("backend", "\"local\""),
            Argument.of("depends_on", "[module.m]"));
    BiFunction<Block, Block, HistoryStep> calling =
        (outer, inner) ->
            new HistoryStep(
                List.of(Block.of(HistoryStep.ROOT, call, outer), Block.of("inner", inner)),
                1,
                List.of());
    String before =
        run(calling.apply(resource("c"), resource("a", last)), "", Extent.PLAN_AND_APPLY).state();
    HistoryStep step = calling.apply(read, failing);
    Comparison comparison =
        new Comparison(
            step,
            before,
            run(calling.apply(resource("c"), failing), before, Extent.PLAN_AND_APPLY),
            run(step, before, Extent.PLAN_AND_APPLY));
    KnownDifferences known = new KnownDifferences(false, Set.of());
    assertThat(comparison.differences())
        .filteredOn(
            each -> each.topic().aspect() == Aspect.OBJECTS && each.topic().field().isEmpty())
        .map(each -> each.topic().subject() + " " + known.explain(comparison, each).orElse("none"))
        .containsExactlyInAnyOrder(
            "module.m.terraform_data.a failure-keeps-an-object", "terraform_data.c none");
  }

  @Test
  void aDependencyThatOnlyThePeerKeepsIsOnPurposeOnlyIfItsBlockRefersBack() {
    for (String input : List.of("terraform_data.a.id", "1")) {
      HistoryStep step =
          new HistoryStep(
              step(resource("a"), resource("b", Argument.of("input", input))).modules(),
              1,
              List.of("-refresh-only", "-target=terraform_data.a"));
      String kept = "\"dependencies\":[\"terraform_data.b\"],\"schema_version\"";
      assertThat(reasonsInOpenTofu(step, state -> state.replace("\"schema_version\"", kept)))
          .containsExactly(input.equals("1") ? "none" : "reversed-dependency-is-not-stored");
    }
  }

  /** The peer goes by an edit that makes "b" depend on "a", and so fails first. */
  @Test
  void aDeletionThatOnlyLoamMakesBeforeAFailureIsOnPurposeOnlyIfItIsRecordedToGoFirst() {
    Function<HistoryStep, String> stored = step -> run(step, "", Extent.PLAN_AND_APPLY).state();
    String edited =
        stored.apply(
            step(resource("a"), resource("b", Argument.of("depends_on", "[terraform_data.a]"))));
    HistoryStep step = step(resource("b", Argument.of("count", "0"), FAILING_DELETION));
    StepOutcome peer = run(step, edited, Extent.PLAN_AND_APPLY);
    for (String needs : List.of("[terraform_data.b]", "[]")) {
      String before =
          stored.apply(step(resource("a", Argument.of("depends_on", needs)), resource("b")));
      Comparison comparison =
          new Comparison(step, before, peer, run(step, before, Extent.PLAN_AND_APPLY));
      assertThat(
              reasons(new KnownDifferences(false, Set.of()), comparison)
                  .contains("recorded-order-wins"))
          .isEqualTo(!needs.equals("[]"));
    }
  }

  /** After a bare resource "a" was made, the peer does as loam does, but for its state. */
  List<String> reasonsInOpenTofu(HistoryStep step, UnaryOperator<String> changeState) {
    String before = run(step(resource("a")), "", Extent.PLAN_AND_APPLY).state();
    StepOutcome loam = run(step, before, Extent.PLAN_AND_APPLY);
    StepOutcome peer =
        new StepOutcome(
            loam.plan(), loam.shown(), "", loam.apply(), changeState.apply(loam.state()));
    return reasons(new KnownDifferences(true, Set.of()), new Comparison(step, before, peer, loam));
  }

  static List<String> reasons(KnownDifferences known, Comparison comparison) {
    return comparison.differences().stream()
        .map(each -> known.explain(comparison, each).orElse("none"))
        .toList();
  }

  List<String> reasonsWhenThePeerSays(String summary) {
    return reasons(new KnownDifferences(false, Set.of()), whenThePeerSays(summary));
  }

  Comparison whenThePeerSays(String summary, String... flags) {
    HistoryStep step = new HistoryStep(step(resource("a")).modules(), 1, List.of(flags));
    Result failed =
        new Result(
            1, "{\"diagnostic\":{\"severity\":\"error\",\"summary\":\"" + summary + "\"}}", "");
    Comparison comparison =
        new Comparison(
            step,
            "",
            new StepOutcome(failed, "", "", Result.NOT_RUN, ""),
            run(step, "", Extent.PLAN));
    assertThat(aspects(comparison)).containsExactly(Aspect.PLAN_STATUS);
    return comparison;
  }
}
