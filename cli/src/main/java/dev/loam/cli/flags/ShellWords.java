package dev.loam.cli.flags;

import dev.loam.hcl.source.DiagnosticException;
import java.util.ArrayList;
import java.util.List;

/** Splits {@code TF_CLI_ARGS} as a shell would, though nothing is expanded. */
public final class ShellWords {
  private ShellWords() {}

  public static List<String> split(String variable, String line) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean started = false;
    char quote = 0;
    for (int i = 0; i < line.length(); i++) {
      char next = line.charAt(i);
      if (quote == 0 && Character.isWhitespace(next)) {
        if (started) {
          words.add(word.toString());
        }
        word.setLength(0);
        started = false;
        continue;
      }
      started = true;
      if (next == '\\' && quote != '\'' && i + 1 < line.length()) {
        word.append(line.charAt(++i));
      } else if (next == quote || (quote == 0 && (next == '"' || next == '\''))) {
        quote = quote == 0 ? next : 0;
      } else {
        word.append(next);
      }
    }
    if (quote != 0) {
      throw new DiagnosticException(
          "Invalid " + variable, "It has a quotation mark that is never closed.");
    }
    if (started) {
      words.add(word.toString());
    }
    return words;
  }
}
