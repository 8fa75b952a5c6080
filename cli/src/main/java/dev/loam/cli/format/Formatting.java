package dev.loam.cli.format;

import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.hcl.format.Formatter;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.FileErrors;
import dev.loam.hcl.source.Limits;
import dev.loam.hcl.source.SourceFile;
import dev.loam.views.text.UnifiedDiff;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of {@code loam fmt}. */
final class Formatting {
  static final Flag LIST =
      Flag.toggle("list", "With -list=false, do not name the files that need work.");
  static final Flag WRITE = Flag.toggle("write", "With -write=false, leave the files as they are.");
  static final Flag DIFF = Flag.toggle("diff", "Print the changes.");
  static final Flag CHECK =
      Flag.toggle("check", "Write nothing, and exit with 3 if any file needs work.");
  static final Flag RECURSIVE = Flag.toggle("recursive", "Enter the folders within, too.");

  private final Context context;
  private final Arguments arguments;
  private final Diagnostics diagnostics = new Diagnostics();
  private boolean untidy;

  Formatting(Context context, Arguments arguments) {
    this.context = context;
    this.arguments = arguments;
  }

  /** Returns the exit status. */
  int run() {
    List<String> targets = arguments.operands().isEmpty() ? List.of(".") : arguments.operands();
    if (targets.getFirst().equals("-")) {
      formatInput();
    } else {
      for (String target : targets) {
        FormatTargets.find(
                context.workingDirectory(), target, arguments.isOn(RECURSIVE), diagnostics)
            .forEach(this::formatFile);
      }
    }
    context.report(diagnostics.list());
    return diagnostics.hasErrors() ? 2 : untidy && arguments.isOn(CHECK) ? 3 : 0;
  }

  private void formatInput() {
    try {
      SourceFile file =
          SourceFile.decode(
              "<stdin>", context.host().in().readNBytes(Limits.FILE_BYTES + 1), diagnostics);
      if (file != null && format(file) instanceof String tidy) {
        boolean changed = !tidy.equals(original(file));
        untidy |= changed;
        if (!arguments.isOn(CHECK)) {
          context
              .terminal()
              .raw(
                  !arguments.isOn(DIFF)
                      ? asLines(tidy)
                      : changed ? UnifiedDiff.of(file.name(), original(file), tidy) : "");
        }
      }
    } catch (IOException e) {
      diagnostics.error("Cannot read standard input", FileErrors.reason(e) + ".", null);
    }
  }

  private void formatFile(String name) {
    try {
      SourceFile file = SourceFile.read(name, context.resolve(name), diagnostics);
      if (file == null || !(format(file) instanceof String tidy)) {
        return;
      }
      boolean writes = !arguments.isOff(WRITE) && !arguments.isOn(CHECK);
      if (!writes && arguments.isOff(LIST) && !arguments.isOn(DIFF) && !arguments.isOn(CHECK)) {
        context.terminal().raw(asLines(tidy));
      }
      if (tidy.equals(original(file))) {
        return;
      }
      untidy = true;
      if (!arguments.isOff(LIST)) {
        context.terminal().println(name);
      }
      if (writes) {
        Files.writeString(context.resolve(name), tidy);
      }
      if (arguments.isOn(DIFF) && !(arguments.isOn(CHECK) && arguments.isOff(LIST))) {
        context.terminal().raw(UnifiedDiff.of(name, original(file), tidy));
      }
    } catch (IOException e) {
      diagnostics.error("Cannot format " + name, FileErrors.reason(e) + ".", null);
    }
  }

  /** Null if the file has syntax errors. */
  private @Nullable String format(SourceFile file) {
    Diagnostics found = new Diagnostics();
    String tidy = Formatter.format(file, found);
    diagnostics.addAll(found.list());
    return found.hasErrors() ? null : tidy;
  }

  private static String asLines(String text) {
    return text.endsWith("\n") ? text : text + "\n";
  }

  private static String original(SourceFile file) {
    return file.hadByteOrderMark() ? "\uFEFF" + file.text() : file.text();
  }
}
