package dev.loam.views;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.model.run.Secrets;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.terminal.Text;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class TerminalTest {
  @Test
  void makesControlSequencesHarmless() {
    assertThat(Screen.of(terminal -> terminal.print("a\u001b[2Jb\rc\u009bd\te\r\n")))
        .isEqualTo("a␛[2Jb␍c\ufffdd\te\r\n");
  }

  @Test
  void dropsItsOwnColoursOnRequest() {
    Screen screen = new Screen(true);
    screen.terminal.success("on");
    Screen plain = new Screen(false);
    plain.terminal.success("off");
    assertThat(screen.out()).isEqualTo("\u001b[0m\u001b[1m\u001b[32mon\u001b[0m\n");
    assertThat(plain.out()).isEqualTo("off\n");
  }

  @Test
  void outlivesAClosedOutput() throws IOException {
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal = new Terminal(closed, err, false, 80, new Secrets());
    terminal.println("lost");
    terminal.errorLine("kept");
    assertThat(terminal.outputFailed()).isTrue();
    assertThat(err.toString(UTF_8)).isEqualTo("kept\n");
  }

  @Test
  void flushesByItself() throws Exception {
    CompletableFuture<Integer> written = new CompletableFuture<>();
    OutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public void flush() {
            written.complete(size());
          }
        };
    new Terminal(out, out, false, 80, new Secrets()).println("soon");
    assertThat(written.get(1, TimeUnit.MINUTES)).isEqualTo(5);
  }

  @Test
  void wrapsProseButNotIndentedLinesOrLongWords() {
    assertThat(Text.wrap("one two three\n  four five six\nunbreakable word", 8))
        .containsExactly("one two", "three", "  four five six", "unbreakable", "word");
  }
}
