package dev.loam.hcl.format;

import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.NativeBody;
/** Gives native source the layout of {@code terraform fmt}. */
public final class Formatter {
  private Formatter() {}

  /** The formatted text, without any byte-order mark; after a syntax error, the text as it is. */
  public static String format(SourceFile file, Diagnostics diagnostics) {
    Diagnostics syntax = new Diagnostics();
    NativeBody body = Hcl.parseNativeFile(file, syntax);
    diagnostics.addAll(syntax.list());
    return syntax.hasErrors() ? file.text() : Layout.apply(Idioms.modernise(file.text(), body));
  }
}
