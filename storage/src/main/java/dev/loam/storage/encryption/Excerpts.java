package dev.loam.storage.encryption;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps passphrases out of the source lines that errors show, even under a misspelt name. */
final class Excerpts {
  /** A quoted text, perhaps never closed, and then the colon that makes it a name in JSON. */
  private static final Pattern QUOTED =
      Pattern.compile("\"((?:[^\"\\\\\\n]++|\\\\.)*+)\"?(\\s*+:)?");

  private Excerpts() {}

  static DiagnosticException hide(DiagnosticException failure) {
    return new DiagnosticException(failure.diagnostics().stream().map(Excerpts::hide).toList());
  }

  static Diagnostic hide(Diagnostic diagnostic) {
    if (!(diagnostic.range() instanceof Range range)) {
      return diagnostic;
    }
    SourceFile file = range.file();
    boolean json = file.name().endsWith(".json");
    StringBuilder text = new StringBuilder(file.text());
    for (Matcher quoted = QUOTED.matcher(file.text()); quoted.find(); ) {
      int lineStart = file.lineStart(file.lineAt(quoted.start()));
      boolean label =
          json
              ? quoted.group(2) != null
              : file.text()
                      .substring(lineStart, quoted.start())
                      .matches("\\s*\\w+\\s+(\"[\\w-]*\"\\s*)?")
                  && quoted.group(1).matches("[\\w-]*")
                  && file.text()
                      .substring(quoted.end(), Math.min(file.text().length(), quoted.end() + 80))
                      .matches("(?s)[ \\t]*[\"{].*");
      if (!label) {
        text.replace(quoted.start(1), quoted.end(1), "*".repeat(quoted.group(1).length()));
      }
    }
    String name =
        file.name().equals(Encryption.VARIABLE + ".json") ? Encryption.VARIABLE : file.name();
    return diagnostic
        .withFacts(List.of())
        .withRange(new Range(new SourceFile(name, text.toString()), range.start(), range.end()));
  }
}
