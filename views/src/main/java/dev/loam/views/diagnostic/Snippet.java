package dev.loam.views.diagnostic;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.run.Secrets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The source lines of a diagnostic, with secrets masked.
 *
 * @param context the header of the top-level block around them
 * @param start where the place begins in {@code code}; equal to {@code end} if masking has moved it
 */
record Snippet(@Nullable String context, String code, int firstLine, int start, int end) {
  private static final Pattern HEADER =
      Pattern.compile("([A-Za-z_][\\w-]*+(?:[ \\t]++(?:\"[^\"]*+\"|[\\w-]++)){0,2})[ \\t]*+\\{");
  private static final int CONTEXT_REACH = 2000;

  static Snippet of(Range range, Secrets secrets) {
    SourceFile file = range.file();
    int first = range.line();
    int last = file.lineAt(Math.max(range.start(), range.end() - 1));
    int from = file.lineStart(first);
    String code = file.text().substring(from, file.lineStart(last) + file.line(last).length());
    String masked = SourceMask.of(file, from, from + code.length(), secrets);
    if (!masked.equals(code)) {
      return new Snippet(context(file, first), masked, first, 0, 0);
    }
    int start = Math.min(range.start() - from, code.length());
    return new Snippet(
        context(file, first),
        code,
        first,
        start,
        Math.clamp(range.end() - from, start, code.length()));
  }

  /** Goes by layout alone, so that it works for a file that does not parse. */
  private static @Nullable String context(SourceFile file, int line) {
    if (file.name().endsWith(".json")) {
      return null;
    }
    for (int number = line; number >= Math.max(1, line - CONTEXT_REACH); number--) {
      String text = file.line(number);
      Matcher header = HEADER.matcher(text);
      if (header.lookingAt()) {
        return number < line && text.stripTrailing().endsWith("}") ? null : header.group(1);
      }
      if (number < line && text.startsWith("}")) {
        return null;
      }
    }
    return null;
  }
}
