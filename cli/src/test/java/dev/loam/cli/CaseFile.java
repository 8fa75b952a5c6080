package dev.loam.cli;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.cli.flags.ShellWords;
import java.util.ArrayList;
import java.util.List;

/**
 * Commands with their expected results, and then files, in one text. docs/contributing.md describes
 * the format.
 */
public final class CaseFile {
  private static final class Step {
    final String command;
    final List<String> present = new ArrayList<>();
    final List<String> absent = new ArrayList<>();
    final StringBuilder input = new StringBuilder();
    List<String> exact;
    int status;

    Step(String command) {
      this.command = command;
    }
  }

  private CaseFile() {}

  public static void play(String text, Sandbox sandbox) throws Exception {
    String[] parts = text.splitWithDelimiters("(?m)^-- \\S.* --\n", -1);
    for (int i = 1; i < parts.length; i += 2) {
      sandbox.write(parts[i].substring(3, parts[i].length() - 4), parts[i + 1]);
    }
    List<Step> steps = parse(parts[0]);
    assertThat(steps).isNotEmpty();
    for (Step step : steps) {
      run(step, sandbox);
    }
  }

  private static List<Step> parse(String script) {
    List<Step> steps = new ArrayList<>();
    for (String line : script.lines().filter(each -> !each.isBlank()).toList()) {
      String rest = line.substring(Math.min(2, line.length()));
      switch (line.split(" ", 2)[0]) {
        case "#" -> {}
        case "needs" -> TestTools.need(line.substring("needs ".length()));
        case "$" -> steps.add(new Step(rest));
        case ">" -> steps.getLast().present.add(rest.replaceAll("\\s+", " "));
        case "!" -> steps.getLast().absent.add(rest);
        case "?" -> steps.getLast().status = Integer.parseInt(rest);
        case "<" -> steps.getLast().input.append(rest).append('\n');
        case "=" -> {
          steps.getLast().exact = requireNonNullElse(steps.getLast().exact, new ArrayList<>());
          steps.getLast().exact.add(rest);
        }
        default -> throw new IllegalArgumentException("not a line of a case: " + line);
      }
    }
    return steps;
  }

  private static void run(Step step, Sandbox sandbox) throws Exception {
    if (step.command.startsWith("export ")) {
      String[] assignment = step.command.substring("export ".length()).split("=", 2);
      sandbox.environment.put(assignment[0], assignment[1]);
      return;
    }
    String command =
        step.command.startsWith("use ")
            ? "cp -R " + step.command.substring("use ".length()) + "/. ."
            : step.command;
    boolean plain =
        command.startsWith("loam ") && !command.replaceAll("'[^']*'", "").matches(".*[|<>;&$].*");
    Sandbox.Result result =
        plain
            ? sandbox.loam(
                ShellWords.split("the command", command.substring("loam ".length())),
                step.input.toString())
            : sandbox.shell(command, step.input.toString());
    String label = "$ " + step.command + "\n" + result.out() + result.err();
    assertThat(result.status()).as(() -> label).isEqualTo(step.status);
    result.expect(step.status);
    step.present.forEach(text ->
        assertThat(result.folded().contains(text)).as(() -> label + "has: " + text).isTrue());
    step.absent.forEach(text ->
        assertThat(result.folded().contains(text)).as(() -> label + "lacks: " + text).isFalse());
    if (step.exact != null) {
      assertThat(result.out().stripTrailing())
          .as(() -> "$ " + step.command)
          .isEqualTo(String.join("\n", step.exact).stripTrailing());
    }
  }
}
