package dev.loam.config.variables;

import dev.loam.hcl.parser.Lexer;
import dev.loam.hcl.parser.Token;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import java.util.List;

/**
 * Makes copies of variable files that are safe to quote: every place is kept, but not every text.
 */
final class Redaction {
  private Redaction() {}

  static SourceFile hide(SourceFile file, List<Range> secrets) {
    if (secrets.isEmpty()) {
      return file;
    }
    char[] text = file.text().toCharArray();
    for (Range secret : secrets) {
      for (int i = secret.start(); i < secret.end(); i++) {
        text[i] = text[i] == '\n' || text[i] == '\r' ? text[i] : '*';
      }
    }
    return new SourceFile(file.name(), new String(text));
  }

  /** For a file that does not parse, in which any string may be a secret. */
  static SourceFile hideStrings(SourceFile file) {
    return hide(
        file,
        Lexer.scan(file.text()).stream()
            .filter(token -> token.kind() == Token.Kind.TEXT)
            .map(token -> new Range(file, token.start(), token.end()))
            .toList());
  }

  /** Where the text starts, in a copy that shows nothing else. */
  static Range firstCharacter(SourceFile file) {
    int start = file.text().length() - file.text().stripLeading().length();
    return new Range(
        new SourceFile(file.name(), file.text().substring(0, start + 1)), start, start + 1);
  }

  static Range move(Range range, SourceFile copy) {
    return new Range(copy, range.start(), range.end());
  }

  static Diagnostic move(Diagnostic diagnostic, SourceFile copy) {
    Range range = diagnostic.range();
    return range == null ? diagnostic : diagnostic.withRange(move(range, copy));
  }
}
