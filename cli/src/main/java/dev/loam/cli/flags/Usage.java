package dev.loam.cli.flags;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a command takes.
 *
 * @param operands how the words after the flags are written in the help
 * @param description its first sentence also stands in the list of commands
 */
public record Usage(String operands, int fewest, int most, String description, List<Flag> flags) {
  public static Usage of(String description, Flag... flags) {
    return new Usage("", 0, 0, description, List.of(flags));
  }

  public Usage taking(String written, int atLeast, int atMost) {
    return new Usage(written, atLeast, atMost, description, flags);
  }

  public Usage with(List<Flag> more) {
    return new Usage(
        operands, fewest, most, description, Stream.concat(flags.stream(), more.stream()).toList());
  }

  public Usage with(Flag... more) {
    return with(List.of(more));
  }

  /** Flags that matter little or nothing here, but that Terraform takes and so scripts set. */
  public Usage accepting(List<Flag> more) {
    return with(more.stream().map(Flag::unlisted).toList());
  }

  /** Terraform passes over the words that follow a few commands. */
  public Usage ignoringOperands() {
    return taking("", 0, Integer.MAX_VALUE);
  }

  public String summary() {
    return description.split("(?<=\\.)\\s", 2)[0];
  }
}
