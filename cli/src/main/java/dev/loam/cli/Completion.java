package dev.loam.cli;

import static java.util.Objects.requireNonNull;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.context.Host;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Completes command lines for bash and zsh, which run loam with the line in {@code COMP_LINE}. */
final class Completion {
  private static final String HOOK = "complete -o default -C loam loam";
  private static final String ZSH_HOOK = "autoload -U +X bashcompinit && bashcompinit && " + HOOK;

  private Completion() {}

  static int complete(Host host) {
    String line = requireNonNull(host.variable("COMP_LINE"));
    if (host.variable("COMP_POINT") instanceof String point && point.matches("\\d{1,9}")) {
      line = line.substring(0, Math.min(line.length(), Integer.parseInt(point)));
    }
    List<String> words = Arrays.stream(line.stripLeading().split("\\s+", -1)).skip(1).toList();
    try (Context context = new Context(host, host.directory(), false)) {
      if (!words.isEmpty()) {
        List<String> before =
            words.subList(0, words.size() - 1).stream()
                .filter(word -> !word.startsWith("-"))
                .toList();
        candidates(context, before, words.getLast().startsWith("-"))
            .filter(each -> each.startsWith(words.getLast()))
            .distinct()
            .sorted()
            .forEach(context.terminal()::println);
      }
      context.release();
    }
    return 0;
  }

  private static Stream<String> candidates(Context context, List<String> before, boolean flag) {
    if (before.isEmpty()) {
      return flag
          ? Stream.of("-help", "-version", "-chdir=")
          : Commands.names().stream().map(name -> name.split(" ")[0]);
    }
    boolean grouped = !Commands.in(before.getFirst()).isEmpty();
    if (grouped && before.size() == 1 && !flag) {
      return Commands.in(before.getFirst()).stream().map(name -> name.split(" ")[1]);
    }
    String name = String.join(" ", before.subList(0, grouped && before.size() > 1 ? 2 : 1));
    if (flag) {
      return (Commands.named(name) instanceof Command command
              ? command.usage().flags()
              : List.<Flag>of())
          .stream().filter(each -> !each.help().isEmpty()).map(Flag::toString);
    }
    try {
      return before.size() == 2 && List.of("workspace select", "workspace delete").contains(name)
          ? context.project(Arguments.NONE.unasked()).state().backend().workspaces().stream()
          : Stream.empty();
    } catch (DiagnosticException e) {
      return Stream.empty();
    }
  }

  /** Adds the hook to each shell's start-up file that exists, or takes it out. */
  static void setUp(Context context, boolean install) {
    boolean changed = false;
    for (String name : List.of(".bashrc", ".zshrc")) {
      if (context.homeDirectory() instanceof Path home
          && Files.exists(home.resolve(name))
          && edit(home.resolve(name), name.equals(".zshrc") ? ZSH_HOOK : HOOK, install)) {
        context
            .terminal()
            .println("Updated " + home.resolve(name) + ". It takes effect in new shells.");
        changed = true;
      }
    }
    if (!changed) {
      throw new DiagnosticException(
          "Nothing to " + (install ? "install" : "uninstall"),
          install
              ? "There is no ~/.bashrc or ~/.zshrc that lacks loam's completion."
              : "Neither ~/.bashrc nor ~/.zshrc has loam's completion.");
    }
  }

  private static boolean edit(Path file, String hook, boolean install) {
    try {
      // This encoding gives back every byte as it was.
      String text = Files.readString(file, StandardCharsets.ISO_8859_1);
      String without = text.replaceAll("(?m)^" + Pattern.quote(hook) + "$\n?", "");
      if (install != without.equals(text)) {
        return false;
      }
      Files.writeString(
          file,
          install
              ? text + (text.isEmpty() || text.endsWith("\n") ? "" : "\n") + hook + "\n"
              : without,
          StandardCharsets.ISO_8859_1);
      return true;
    } catch (IOException e) {
      throw new DiagnosticException("Cannot update " + file, FileErrors.reason(e) + ".");
    }
  }
}
