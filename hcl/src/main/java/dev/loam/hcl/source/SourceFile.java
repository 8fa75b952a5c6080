package dev.loam.hcl.source;

import dev.loam.values.Graphemes;
import dev.loam.values.Internal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The named text of one source. A leading byte-order mark is not part of the text. */
public final class SourceFile {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final String name;
  private final String text;
  private final boolean byteOrderMark;
  private volatile @Nullable Lines lines;

  public SourceFile(String name, String text) {
    this.name = name;
    this.byteOrderMark = text.startsWith(BYTE_ORDER_MARK);
    this.text = byteOrderMark ? text.substring(1) : text;
  }

  /**
   * Decodes UTF-8; reports one error and gives null if the bytes are anything else, or too many.
   */
  public static @Nullable SourceFile decode(String name, byte[] bytes, Diagnostics diagnostics) {
    if (!fits(name, bytes.length, diagnostics)) {
      return null;
    }
    CharBuffer decoded = CharBuffer.allocate(bytes.length);
    CoderResult result =
        StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true);
    String text = decoded.flip().toString();
    if (!result.isError()) {
      return new SourceFile(name, text);
    }
    // Only the valid start is kept, so that nothing unreadable is shown.
    SourceFile start = new SourceFile(name, text + "\uFFFD");
    diagnostics.error(
        "File is not UTF-8",
        name + " holds bytes that are not valid UTF-8. Save it again with the UTF-8 encoding.",
        new Range(start, start.text.length() - 1, start.text.length()));
    return null;
  }

  /** Reads and decodes a file, without loading one that is past the size limit. */
  public static @Nullable SourceFile read(String name, Path path, Diagnostics diagnostics)
      throws IOException {
    if (!fits(name, Files.size(path), diagnostics)) {
      return null;
    }
    // A pipe has no size, so the read is bounded too.
    try (var input = Files.newInputStream(path)) {
      return decode(name, input.readNBytes(Limits.FILE_BYTES + 1), diagnostics);
    }
  }

  private static boolean fits(String name, long size, Diagnostics diagnostics) {
    if (size > Limits.FILE_BYTES) {
      diagnostics.error(
          "File is too large",
          name
              + " is larger than the limit of "
              + (Limits.FILE_BYTES >> 20)
              + " MiB for a source file. Split it into several files.",
          null);
    }
    return size <= Limits.FILE_BYTES;
  }

  public String name() {
    return name;
  }

  /** Whether a byte-order mark stood before the text. */
  @Internal
  public boolean hadByteOrderMark() {
    return byteOrderMark;
  }

  public String text() {
    return text;
  }

  /** The text of a line, counted from 1, without its line break; empty past the last line. */
  public String line(int number) {
    int[] starts = lines().starts;
    if (number < 1 || number > starts.length) {
      return "";
    }
    int start = starts[number - 1];
    int end = number == starts.length ? text.length() : starts[number] - 1;
    return text.substring(start, end > start && text.charAt(end - 1) == '\r' ? end - 1 : end);
  }

  /** The number of the line that holds an offset. */
  @Internal
  public int lineAt(int offset) {
    int found = Arrays.binarySearch(lines().starts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The offset at which a line starts. */
  @Internal
  public int lineStart(int number) {
    return lines().starts[number - 1];
  }

  public Position position(int offset) {
    int line = lineAt(offset);
    int start = lineStart(line);
    return new Position(
        line,
        Graphemes.count(text.substring(start, offset)) + 1,
        lines().byteStarts[line - 1] + byteLength(start, offset));
  }

  private int byteLength(int start, int end) {
    int length = 0;
    for (int i = start; i < end; i++) {
      char unit = text.charAt(i);
      length += unit < 0x80 ? 1 : unit < 0x800 || Character.isSurrogate(unit) ? 2 : 3;
    }
    return length;
  }

  private Lines lines() {
    Lines known = lines;
    if (known == null) {
      known = new Lines();
      lines = known;
    }
    return known;
  }

  /** Where each line starts. Built when a place is first shown, which most files never need. */
  private final class Lines {
    final int[] starts = new int[(int) text.chars().filter(unit -> unit == '\n').count() + 1];
    final int[] byteStarts = new int[starts.length];

    Lines() {
      byteStarts[0] = byteOrderMark ? 3 : 0;
      for (int i = 1; i < starts.length; i++) {
        starts[i] = text.indexOf('\n', starts[i - 1]) + 1;
        byteStarts[i] = byteStarts[i - 1] + byteLength(starts[i - 1], starts[i]);
      }
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SourceFile file && name.equals(file.name) && text.equals(file.text);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
