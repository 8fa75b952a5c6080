package dev.loam.views;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.model.address.ObjectAddress;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.Event;
import dev.loam.model.state.OutputValue;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import dev.loam.views.run.RunView;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RunViewTest {
  private static final ObjectAddress WEB =
      JsonFixture.address("module.site[0].net_server.web[\"a\"]").current();
  private static final Value OBJECT = Value.object(Map.of("id", Value.of("i-1")));

  private final Screen screen = new Screen(false);

  @Test
  void printsProgressAsText() {
    try (RunView view = RunView.text(screen.terminal, () -> false)) {
      run(view);
    }
    assertThat(screen.out().replace(WEB.toString(), "web"))
        .isEqualTo(
            """
            web: Refreshing state... [id=i-1]
            web: Destroying...
            web: Creating...
            web (local-exec): ␛[2Jdone
            web: Creation complete after 1m2s [id=i-1]

            Apply complete! Resources: 1 imported, 2 added, 3 changed, 4 destroyed.

            Outputs:

            key = <sensitive>
            """);
  }

  @Test
  void printsProgressAsJson() {
    try (RunView view = RunView.json(screen.terminal)) {
      run(view);
    }
    List<Value> events = screen.out().lines().map(ValueJson::decodeImplied).toList();
    assertThat(events)
        .map(event -> event.attribute("type").asString())
        .containsExactly(
            "version",
            "refresh_start",
            "apply_start",
            "apply_errored",
            "apply_start",
            "provision_progress",
            "apply_complete",
            "change_summary",
            "outputs");
    assertThat(events.get(6).attribute("hook"))
        .isEqualTo(
            ValueJson.decodeImplied(
                """
                {"resource": {"addr": "module.site[0].net_server.web[\\"a\\"]", "module": "module.site[0]", "resource": "net_server.web[\\"a\\"]",
                  "implied_provider": "net", "resource_type": "net_server", "resource_name": "web", "resource_key": "a"},
                 "action": "create", "id_key": "id", "id_value": "i-1", "elapsed_seconds": 62}
                """));
    assertThat(screen.out()).doesNotContain("swordfish");
  }

  @Test
  void accountsForAFailedApply() {
    List<ApplyAccount.HeldBack> held =
        IntStream.range(0, 25)
            .mapToObj(i ->
                new ApplyAccount.HeldBack(
                    JsonFixture.address("a_b.c[" + i + "]").current(),
                    Event.Operation.UPDATE,
                    "a_b.d"))
            .toList();
    List<ApplyAccount.Step> failed =
        List.of(
            new ApplyAccount.Step(
                JsonFixture.address("a_b.d").current(), Event.Operation.DELETE, false),
            new ApplyAccount.Step(WEB, Event.Operation.CREATE, true));
    try (RunView view = RunView.text(screen.terminal, () -> false)) {
      view.unfinished(new ApplyAccount(0, 1, 0, 0, failed, held, List.of()), false);
    }
    assertThat(screen.err())
        .contains(
            "Done: 1 added",
            "Failed (1):\n  delete a_b.d\n",
            "may have happened (1):\n  create " + WEB,
            "Not attempted (25):\n  update a_b.c[0]: held back by a_b.d\n",
            "and 15 more")
        .doesNotContain("a_b.c[10]");
  }

  private static void run(RunView view) {
    view.on(new Event.Started(WEB, Event.Operation.REFRESH, OBJECT));
    view.on(
        new Event.Started(
            WEB,
            Event.Operation.DELETE,
            Value.object(Map.of("id", Value.of("swordfish").withMarks(Marks.SENSITIVE)))));
    view.on(new Event.Failed(WEB, Event.Operation.DELETE, Duration.ZERO));
    view.on(new Event.Started(WEB, Event.Operation.CREATE, Value.NULL));
    view.on(new Event.ProvisionerOutput(WEB, "local-exec", "\u001b[2Jdone"));
    view.on(new Event.Finished(WEB, Event.Operation.CREATE, OBJECT, Duration.ofMillis(61_600)));
    view.applied(new ApplyAccount(1, 2, 3, 4, List.of(), List.of(), List.of()), false);
    view.outputs(NameMap.copyOf(Map.of("key", new OutputValue(Value.of("swordfish"), true))));
  }
}
