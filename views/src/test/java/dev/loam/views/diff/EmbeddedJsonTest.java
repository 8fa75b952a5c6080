package dev.loam.views.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.values.Value;
import dev.loam.views.terminal.Text;
import org.junit.jupiter.api.Test;

class EmbeddedJsonTest {
  @Test
  void showsAChangeInHowANumberIsSpelled() {
    assertThat(change("[1.0]", "[1]")).contains("~ 1.0 -> 1,").doesNotContain("whitespace");
  }

  @Test
  void leavesBrokenJsonAsText() {
    assertThat(change("[1", "{} {}")).isEqualTo("\"[1\" -> \"{} {}\"");
  }

  private static String change(String before, String after) {
    Text text = new Text(false);
    Difference.ofOutput(Value.of(before), Value.of(after)).writeChange(text, false, false);
    return text.toString();
  }
}
