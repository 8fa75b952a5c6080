package dev.loam.views.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UnifiedDiffTest {
  @Test
  void longFilesGiveTheSameHunksAsShortOnes() {
    String before = "a=1\nb=2\nc\nd\ne\nf\ng\nh\ni\nj\nk=3\nl\nm\nn\n";
    String filler = IntStream.range(0, 6000).mapToObj(i -> i + "\n").collect(Collectors.joining());
    for (String after : new String[] {before.replace("=", " = "), before.replace("b=2\n", "")}) {
      assertThat(UnifiedDiff.of("f", before + filler, after + filler))
          .contains("-b=2\n")
          .isEqualTo(UnifiedDiff.of("f", before, after));
    }
  }

  @Test
  void everyLineOfAVeryLongFileMayChange() {
    int count = 100_000;
    assertThat(UnifiedDiff.of("f", "a=1\n".repeat(count), "a = 1\n".repeat(count)))
        .isEqualTo(
            "--- old/f\n+++ new/f\n@@ -1,100000 +1,100000 @@\n"
                + "-a=1\n".repeat(count)
                + "+a = 1\n".repeat(count));
  }
}
