package dev.loam.cli.flags;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Suggestions;
import dev.loam.values.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A command's flags, in the order given, and the words after them. */
public record Arguments(List<Given> given, List<String> operands) {
  public static final Arguments NONE = new Arguments(List.of(), List.of());

  public record Given(Flag flag, String value) {}

  /** Flags end at the first other word, or at {@code --}. */
  public static Arguments parse(String command, Usage usage, List<String> words) {
    List<Given> given = new ArrayList<>();
    int next = 0;
    while (next < words.size() && words.get(next).startsWith("-") && words.get(next).length() > 1) {
      String word = words.get(next++);
      if (word.equals("--")) {
        break;
      }
      String[] parts = word.substring(word.startsWith("--") ? 2 : 1).split("=", 2);
      Flag flag =
          usage.flags().stream()
              .filter(known -> known.name().equals(parts[0]))
              .findFirst()
              .orElseThrow(() ->
                  misuse(
                      command,
                      "Unknown flag -" + parts[0],
                      "\"loam "
                          + command
                          + "\" has no such flag."
                          + Suggestions.hint(
                              "-" + parts[0],
                              usage.flags().stream().map(Flag::toString).toList())));
      if (parts.length == 1 && flag.placeholder() != null && next == words.size()) {
        throw misuse(
            command, flag + " needs a value", "Write " + flag + "=" + flag.placeholder() + ".");
      }
      String value =
          parts.length == 2 ? parts[1] : flag.placeholder() == null ? "true" : words.get(next++);
      given.add(new Given(flag, flag.placeholder() == null ? truth(flag, value) : value));
    }
    List<String> operands = words.subList(next, words.size());
    if (operands.size() < usage.fewest() || operands.size() > usage.most()) {
      boolean lateFlag =
          operands.stream().anyMatch(word -> word.startsWith("-") && word.length() > 1);
      throw misuse(
          command,
          operands.size() < usage.fewest() ? "Too few arguments" : "Too many arguments",
          ("Expected: loam " + command + " [FLAGS] " + usage.operands()).strip()
              + (lateFlag
                  ? "\nFlags go before the other arguments."
                  : usage.most() == 0
                      ? "\nTo work in another folder, put -chdir=FOLDER before the command."
                      : ""));
    }
    // Scripts pass an optional argument as "$NAME", which may be empty.
    boolean absent = usage.fewest() == 0 && usage.most() == 1 && operands.equals(List.of(""));
    return new Arguments(List.copyOf(given), absent ? List.of() : List.copyOf(operands));
  }

  /** As if {@code -input=false} had been given, where a question would spoil the output. */
  public Arguments unasked() {
    return new Arguments(
        Stream.concat(given.stream(), Stream.of(new Given(Flags.INPUT, "false"))).toList(),
        operands);
  }

  /** As if none of these had been given. */
  public Arguments without(List<Flag> flags) {
    List<String> names = flags.stream().map(Flag::name).toList();
    return new Arguments(
        given.stream().filter(each -> !names.contains(each.flag().name())).toList(), operands);
  }

  private static String truth(Flag flag, String value) {
    return switch (value) {
      case "1", "t", "T", "true", "TRUE", "True" -> "true";
      case "0", "f", "F", "false", "FALSE", "False" -> "false";
      default -> throw invalid(flag, "true or false");
    };
  }

  private static DiagnosticException misuse(String command, String summary, String detail) {
    return new DiagnosticException(summary, detail + "\n\nSee \"loam " + command + " -help\".");
  }

  private static DiagnosticException invalid(Flag flag, String expected) {
    return new DiagnosticException("Invalid value for " + flag, "It must be " + expected + ".");
  }

  /** One command's {@code -state} is a boolean, and is not the {@code -state=FILE} of others. */
  public List<String> all(Flag flag) {
    return given.stream()
        .filter(each -> each.flag().name().equals(flag.name()))
        .filter(each -> (each.flag().placeholder() == null) == (flag.placeholder() == null))
        .map(Given::value)
        .toList();
  }

  public boolean has(Flag flag) {
    return !all(flag).isEmpty();
  }

  /** The last value given, unless it is empty. */
  public @Nullable String text(Flag flag) {
    List<String> values = all(flag);
    return values.isEmpty() || values.getLast().isEmpty() ? null : values.getLast();
  }

  public boolean isOn(Flag flag) {
    return "true".equals(text(flag));
  }

  /** For a flag of Terraform's that asks for something loam lacks. */
  public void refuse(Flag flag, String feature) {
    if (text(flag) != null && !isOff(flag)) {
      throw new DiagnosticException(
          "Unsupported flag " + flag, "loam does not support " + feature + ".");
    }
  }

  public void require(Flag flag) {
    if (!isOn(flag)) {
      throw new DiagnosticException(
          flag + " is required", "This command has no other form of output.");
    }
  }

  /** For a flag that is on unless it is set to false. */
  public boolean isOff(Flag flag) {
    return "false".equals(text(flag));
  }

  public int number(Flag flag, int least, int fallback) {
    String text = text(flag);
    if (text != null && !(text.matches("\\d{1,9}") && Integer.parseInt(text) >= least)) {
      throw invalid(flag, "a whole number, " + least + " or more");
    }
    return text == null ? fallback : Integer.parseInt(text);
  }

  /** Reads Go's notation, such as {@code 1m30s}. Zero if the flag is absent. */
  public Duration duration(Flag flag) {
    String text = text(flag);
    Duration duration = text == null ? Duration.ZERO : Durations.timeToWait(text);
    if (duration == null) {
      throw invalid(flag, "a duration with its unit, such as 30s or 5m");
    }
    return duration;
  }
}
