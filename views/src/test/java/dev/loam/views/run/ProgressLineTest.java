package dev.loam.views.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.model.address.Addresses;
import dev.loam.model.event.Event;
import dev.loam.model.run.Secrets;
import dev.loam.values.Value;
import dev.loam.views.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private final Terminal terminal = new Terminal(screen, screen, true, 80, new Secrets());

  @Test
  void countsOperationsAndNamesTheOldestThatRuns() {
    try (ProgressLine line = new ProgressLine(terminal, () -> false)) {
      List.of("a.one", "a.two", "a.three")
          .forEach(name ->
              line.on(
                  new Event.Started(
                      Addresses.instance(name).current(), Event.Operation.REFRESH, Value.NULL)));
      line.on(
          new Event.Finished(
              Addresses.instance("a.one").current(),
              Event.Operation.REFRESH,
              Value.NULL,
              Duration.ZERO));

      assertThat(line.text(Duration.ofSeconds(3)))
          .isEqualTo("Planning: 1 read, 2 running, 3s; longest: a.two");
    }
    assertThat(screen.toString(UTF_8)).isEmpty();
  }

  @Test
  void theLineIsErasedBeforeAnyOtherOutput() {
    terminal.status("one");
    terminal.println("out");
    terminal.status("two");
    terminal.errorLine("error");
    terminal.print("prompt: ");
    terminal.status("three");
    terminal.status("");

    String written = screen.toString(UTF_8);
    assertThat(written).contains("one", "two").doesNotContain("three");
    assertThat(written.replaceAll("\u001b\\[\\?7l\\w+\u001b\\[\\?7h\r\u001b\\[K", ""))
        .isEqualTo("out\nerror\nprompt: ");
  }
}
