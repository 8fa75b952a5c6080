package dev.loam.hcl.source;

/** A stretch of a file, as offsets into {@link SourceFile#text}; the end is exclusive. */
public record Range(SourceFile file, int start, int end) {
  public Position startPosition() {
    return file.position(start);
  }

  public Position endPosition() {
    return file.position(end);
  }

  /** The line on which the range starts. */
  public int line() {
    return file.lineAt(start);
  }

  public String text() {
    return file.text().substring(start, end);
  }

  /** From the start of this range to the end of a later one. */
  public Range to(Range last) {
    return new Range(file, start, last.end);
  }

  @Override
  public String toString() {
    return file.name() + ":" + line();
  }
}
