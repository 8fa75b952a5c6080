package dev.loam.hcl.format;

import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.parser.Token;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.NativeBody;
import java.util.List;

/** Gives native source the layout of {@code terraform fmt}. */
public final class Formatter {
  private Formatter() {}

  /** The formatted text, without any byte-order mark; after a syntax error, the text as it is. */
  public static String format(SourceFile file, Diagnostics diagnostics) {
    Diagnostics syntax = new Diagnostics();
    NativeBody body = Hcl.parseNativeFile(file, syntax);
    diagnostics.addAll(syntax.list());
    if (syntax.hasErrors()) {
      return file.text();
    }
    List<Word> words = Idioms.modernise(file.text(), body);
    return Layout.apply(words)
        + " "
            .repeat(
                words.isEmpty()
                    ? file.text().length()
                    : danglingSpaces(file.text(), words.getLast()));
  }

  /** Terraform keeps the spaces that end a file with no final line break. */
  private static int danglingSpaces(String text, Word last) {
    if (last.kind() == Token.Kind.LINE_COMMENT && text.endsWith(last.text())) {
      return 0;
    }
    int end = text.length();
    while (text.charAt(end - 1) == ' ' || text.charAt(end - 1) == '\t') {
      end--;
    }
    return text.length() - end;
  }
}
