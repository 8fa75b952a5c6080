package dev.loam.cli;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.context.Host;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.ShellWords;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.hcl.source.Suggestions;
import dev.loam.model.run.InternalErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs one command line. */
public final class Loam {
  private static final List<String> HELP = List.of("-help", "--help", "-h");
  private static final List<String> VERSION = List.of("-version", "--version", "-v");

  private Loam() {}

  /** Returns the exit status. */
  public static int run(Host host, List<String> commandLine) {
    if (host.variable("COMP_LINE") != null) {
      return Completion.complete(host);
    }
    List<String> words = new ArrayList<>(commandLine);
    String folder =
        !words.isEmpty() && words.getFirst().startsWith("-chdir=")
            ? words.removeFirst().substring("-chdir=".length())
            : ".";
    List<Diagnostic> early = new ArrayList<>();
    Path directory = host.directory();
    String name = takeName(words);
    try {
      directory = enter(host, folder);
      words.addAll(0, fromEnvironment(host, name));
    } catch (DiagnosticException e) {
      early.addAll(e.diagnostics());
    }
    boolean plain =
        words.removeAll(List.of("-no-color", "--no-color")) || host.variable("NO_COLOR") != null;
    try (Context context = new Context(host, directory, !plain)) {
      int status = 1;
      try {
        if (!early.isEmpty()) {
          throw new DiagnosticException(early);
        }
        status = dispatch(context, name, words);
      } catch (DiagnosticException e) {
        context.report(e.diagnostics());
      } catch (RuntimeException | Error e) {
        context.report(
            List.of(InternalErrors.describe(e, "running \"" + name + "\"", context.log())));
      }
      boolean released = context.release();
      context.terminal().flush();
      return released && !context.terminal().outputFailed() ? status : 1;
    }
  }

  /** Takes the command's one or two words off the front. */
  private static String takeName(List<String> words) {
    if (!words.isEmpty() && VERSION.contains(words.getFirst())) {
      words.set(0, "version");
    }
    if (words.size() > 1 && (HELP.contains(words.getFirst()) || words.getFirst().equals("help"))) {
      words.removeFirst();
      words.add("-help");
    }
    if (words.isEmpty() || words.getFirst().startsWith("-")) {
      return "";
    }
    String name = words.removeFirst();
    name = name.equals("env") ? "workspace" : name;
    return !words.isEmpty() && !words.getFirst().startsWith("-") && !Commands.in(name).isEmpty()
        ? name + " " + words.removeFirst()
        : name;
  }

  private static Path enter(Host host, String folder) {
    if (folder.equals(".")) {
      return host.directory();
    }
    try {
      Path directory = host.directory().resolve(folder).toRealPath();
      if (folder.isEmpty() || !Files.isDirectory(directory)) {
        throw new DiagnosticException("Invalid -chdir", "\"" + folder + "\" is not a folder.");
      }
      return directory;
    } catch (IOException e) {
      throw new DiagnosticException("Invalid -chdir", folder + ": " + FileErrors.reason(e) + ".");
    }
  }

  /** These go before the typed flags, which therefore win. */
  private static List<String> fromEnvironment(Host host, String name) {
    List<String> words = new ArrayList<>();
    for (String variable :
        List.of("TF_CLI_ARGS_" + name.replace(' ', '_').replace('-', '_'), "TF_CLI_ARGS")) {
      if (host.variable(variable) instanceof String line) {
        words.addAll(ShellWords.split(variable, line));
      }
    }
    return words;
  }

  private static int dispatch(Context context, String name, List<String> words) {
    if (name.isEmpty()
        && words.size() == 1
        && words.getFirst().matches("--?(un)?install-autocomplete")) {
      Completion.setUp(context, !words.getFirst().contains("uninstall"));
      return 0;
    }
    Command command = Commands.named(name);
    boolean helps = name.equals("help") || words.stream().anyMatch(HELP::contains);
    if (command != null && helps) {
      context.terminal().print(Help.ofCommand(name, command.usage()));
      return 0;
    }
    if (command != null) {
      return execute(context, name, command, words);
    }
    String group = name.equals("help") ? "" : name;
    if (List.of("stacks", "rpcapi", "push").contains(name.split(" ")[0])) {
      throw new DiagnosticException(
          "loam has no \"" + name + "\" command", "It does not support HCP Terraform or stacks.");
    }
    if (Commands.in(group).isEmpty()) {
      List<String> known =
          Commands.names().stream()
              .flatMap(each -> Stream.of(each, each.split(" ")[0]))
              .distinct()
              .toList();
      throw new DiagnosticException(
          "Unknown command \"" + name + "\"",
          "\"loam -help\" lists the commands." + Suggestions.hint(name, known));
    }
    if (!helps && !words.isEmpty()) {
      throw new DiagnosticException(
          "Unexpected " + words.getFirst().split("=")[0],
          "Flags go after the command, apart from -chdir=FOLDER, which goes first.");
    }
    context.terminal().print(Help.ofGroup(group));
    return helps ? 0 : group.isEmpty() ? 127 : 1;
  }

  private static int execute(Context context, String name, Command command, List<String> words) {
    Usage usage = command.usage();
    Arguments arguments;
    try {
      arguments = Arguments.parse(name, usage, words);
    } catch (DiagnosticException e) {
      if (!words.contains("-json") && !words.contains("--json")) {
        throw e;
      }
      command.reportAsJson(context, e.diagnostics());
      return 1;
    }
    if (usage.operands().isEmpty() && !arguments.operands().isEmpty()) {
      context.notice(
          Diagnostic.warning(
              "Arguments are ignored",
              "\"loam " + name + "\" takes none, and reads no flags after one."));
    }
    context.follow(arguments);
    return command.run(context, arguments);
  }
}
