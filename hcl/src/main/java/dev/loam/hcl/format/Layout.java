package dev.loam.hcl.format;

import dev.loam.hcl.parser.Token.Kind;
import dev.loam.values.Graphemes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/** Indents and spaces words, and aligns the equals signs and comments of neighbouring lines. */
final class Layout {
  private static final int INDENT = 2;

  /** A line in three cells: its start, a value that ends on it, and a comment after those. */
  private record Line(
      StringBuilder text, List<Word> start, List<Word> value, List<Word> comment, String ending) {}

  private Layout() {}

  static String apply(List<Word> words) {
    List<Line> lines = split(words);
    indent(lines);
    lines.forEach(line -> append(line.text(), line.start()));
    align(lines, Line::value);
    align(lines, Line::comment);
    StringBuilder text = new StringBuilder();
    lines.forEach(line -> text.append(line.text()).append(line.ending()));
    return text.toString();
  }

  /** A heredoc and all its lines are part of the line on which it starts. */
  private static List<Line> split(List<Word> words) {
    List<Line> lines = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < words.size(); i++) {
      if (words.get(i).endsLine() || i == words.size() - 1) {
        boolean bare = words.get(i).kind() == Kind.NEWLINE;
        lines.add(cells(words.subList(start, bare ? i : i + 1), bare ? words.get(i).text() : ""));
        start = i + 1;
      }
    }
    return lines;
  }

  private static Line cells(List<Word> words, String ending) {
    int end =
        ending.isEmpty() && words.size() > 1 && words.getLast().isComment()
            ? words.size() - 1
            : words.size();
    int assign = 1;
    while (assign < end && words.get(assign).kind() != Kind.ASSIGN) {
      assign++;
    }
    if (assign >= end || nesting(words.subList(assign, end)) != 0) {
      assign = end;
    }
    return new Line(
        new StringBuilder(),
        words.subList(0, assign),
        words.subList(assign, end),
        words.subList(end, words.size()),
        ending);
  }

  /** How many more brackets open than close, before any heredoc. */
  private static int nesting(List<Word> words) {
    int nesting = 0;
    for (Word word : words) {
      if (word.kind() == Kind.OPEN_HEREDOC) {
        break;
      }
      nesting += word.kind().nesting();
    }
    return nesting;
  }

  /** However many brackets a line opens, it indents the next by one level. */
  private static void indent(List<Line> lines) {
    Deque<Integer> levels = new ArrayDeque<>();
    for (Line line : lines) {
      int nesting = nesting(line.start());
      int closed = -nesting;
      while (closed > 0 && !levels.isEmpty()) {
        int opened = levels.pop();
        if (opened > closed) {
          levels.push(opened - closed);
        }
        closed -= opened;
      }
      if (!line.start().isEmpty()) {
        line.text().repeat(' ', INDENT * levels.size());
      }
      if (nesting > 0) {
        levels.push(nesting);
      }
    }
  }

  /** Appends one cell to every line, at the same column in each run of lines that have it. */
  private static void align(List<Line> lines, Function<Line, List<Word>> cell) {
    int start = 0;
    for (int end = 0; end <= lines.size(); end++) {
      if (end < lines.size() && !cell.apply(lines.get(end)).isEmpty()) {
        continue;
      }
      List<Line> run = lines.subList(start, end);
      int[] widths =
          run.stream().mapToInt(line -> Graphemes.count(line.text().toString())).toArray();
      int widest = Arrays.stream(widths).max().orElse(0);
      for (int i = 0; i < widths.length; i++) {
        append(run.get(i).text().repeat(' ', widest - widths[i] + 1), cell.apply(run.get(i)));
      }
      start = end + 1;
    }
  }

  private static void append(StringBuilder text, List<Word> words) {
    for (int i = 0; i < words.size(); i++) {
      text.append(words.get(i).text());
      if (i + 1 < words.size()
          && Spacing.between(
              i == 0 ? null : words.get(i - 1).kind(), words.get(i), words.get(i + 1).kind())) {
        text.append(' ');
      }
    }
  }
}
