package dev.loam.cli;

import static java.util.Objects.requireNonNull;

import dev.loam.cli.flags.Usage;

/** Prints help from the commands' own descriptions. */
final class Help {
  private static final int WIDTH = 80;
  private static final int COLUMN = 28;

  private Help() {}

  static String ofGroup(String group) {
    StringBuilder text =
        new StringBuilder(
            "Usage: loam [-chdir=FOLDER] "
                + (group.isEmpty() ? "" : group + " ")
                + "COMMAND [FLAGS] [ARGUMENTS]\n\nCommands:\n");
    Commands.in(group)
        .forEach(name -> row(text, name, requireNonNull(Commands.named(name)).usage().summary()));
    return text.append(
            "\n"
                + "-chdir works in another folder. \"loam COMMAND -help\" lists a command's"
                + " flags.\n"
                + "-install-autocomplete sets up completion in bash and zsh.\n")
        .toString();
  }

  static String ofCommand(String name, Usage usage) {
    StringBuilder text =
        new StringBuilder(
                ("Usage: loam [-chdir=FOLDER] " + name + " [FLAGS] " + usage.operands()).strip())
            .append("\n\n");
    wrap(text, usage.description(), 0);
    text.append(usage.flags().isEmpty() ? "" : "\nFlags:\n");
    usage.flags().stream()
        .filter(flag -> !flag.help().isEmpty())
        .forEach(flag ->
            row(
                text,
                flag + (flag.placeholder() == null ? "" : "=" + flag.placeholder()),
                flag.help()));
    return text.append(Commands.in(name).isEmpty() ? "" : "\n" + ofGroup(name)).toString();
  }

  private static void row(StringBuilder text, String label, String explanation) {
    String start = "  " + label + " ";
    text.append(
        start.length() > COLUMN
            ? start.stripTrailing() + "\n" + " ".repeat(COLUMN)
            : start + " ".repeat(COLUMN - start.length()));
    wrap(text, explanation, COLUMN);
  }

  private static void wrap(StringBuilder text, String prose, int indent) {
    int column = indent;
    for (String word : prose.split(" ")) {
      if (column > indent) {
        boolean fits = column + 1 + word.length() <= WIDTH;
        text.append(fits ? " " : "\n" + " ".repeat(indent));
        column = fits ? column + 1 : indent;
      }
      text.append(word);
      column += word.length();
    }
    text.append('\n');
  }
}
