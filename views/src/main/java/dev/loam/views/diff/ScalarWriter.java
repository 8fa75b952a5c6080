package dev.loam.views.diff;

import static dev.loam.views.terminal.Ansi.GREY;
import static dev.loam.views.terminal.Ansi.RESET;
import static java.util.Objects.requireNonNullElse;

import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.Whitespace;
import dev.loam.views.terminal.Text;
import dev.loam.views.value.ValueText;
import java.util.List;

/** Writes the change of a single value. Strings of JSON or of several lines are opened up. */
final class ScalarWriter {
  /** Stands for a null among lines, since no real line equals it. */
  private static final String NO_TEXT = "\n";

  private ScalarWriter() {}

  static void write(Diff.Scalar diff, DiffLayout layout) {
    Value oldJson = diff.change() == PartChange.ADD ? null : EmbeddedJson.of(diff.before());
    Value newJson =
        switch (diff.change()) {
          case NONE -> oldJson;
          case REMOVE -> null;
          case ADD, UPDATE -> EmbeddedJson.of(diff.after());
        };
    if (diff.change() == PartChange.UPDATE && (oldJson == null) != (newJson == null)) {
      DiffWriter.write(
          new Diff.Retyped(
              new Diff.Scalar(PartChange.REMOVE, false, diff.before(), Value.NULL),
              new Diff.Scalar(PartChange.ADD, false, Value.NULL, diff.after())),
          layout);
    } else if (oldJson != null || newJson != null) {
      encoded(
          diff,
          requireNonNullElse(oldJson, Value.NULL),
          requireNonNullElse(newJson, Value.NULL),
          layout);
    } else if (isMultiline(diff.before()) || isMultiline(diff.after())) {
      heredoc(diff, layout);
    } else {
      literal(diff.change() == PartChange.ADD ? diff.after() : diff.before(), layout.text());
      if (diff.change() == PartChange.UPDATE) {
        literal(diff.after(), layout.text().styled(DiffLayout.ARROW));
      }
      if (!diff.before().equals(Value.nullOf(Type.STRING))) {
        layout.endRemoved(diff);
      }
      layout.noteReplacement(diff.replaces());
    }
  }

  private static void literal(Value value, Text text) {
    if (value.isNull()) {
      text.styled(GREY + "null" + RESET + RESET);
    } else {
      String number = EmbeddedJson.number(value);
      text.add(number == null ? ValueText.of(value) : number);
    }
  }

  private static void encoded(Diff.Scalar diff, Value before, Value after, DiffLayout layout) {
    Diff content = ValueDiffer.untyped(Sides.of(before, after, PathSet.NONE, PathSet.ALL));
    boolean onlySpacing = diff.change() == PartChange.UPDATE && content.change() == PartChange.NONE;
    String spacing =
        !onlySpacing
            ? ""
            : diff.replaces() ? " # whitespace changes force replacement" : " # whitespace changes";
    DiffLayout inside =
        (onlySpacing ? layout.showingEverything() : layout).inside().withNullSuffix(false);
    Text inner = layout.text().fresh();
    DiffWriter.write(content, inside.into(inner));
    Text text = layout.text().styled("jsonencode(");
    if (inner.hasLineBreak()) {
      text.styled(spacing + "\n");
      inside
          .start(content.change() == PartChange.UPDATE ? PartChange.UPDATE : PartChange.NONE)
          .add(inner);
      if (!onlySpacing) {
        layout.noteReplacement(diff.replaces());
      }
      text.styled("\n");
      layout.start(PartChange.NONE).styled(")");
      layout.endRemoved(diff);
    } else {
      text.add(inner).styled(")" + spacing);
      if (!onlySpacing) {
        layout.noteReplacement(diff.replaces());
      }
    }
  }

  private static void heredoc(Diff.Scalar diff, DiffLayout layout) {
    layout.text().styled("<<-EOT");
    layout.noteReplacement(diff.replaces());
    layout.text().styled("\n");
    DiffLayout inside = layout.inside();
    if (diff.change() == PartChange.UPDATE) {
      List<String> before = lines(diff.before());
      List<String> after = lines(diff.after());
      for (Pairing.Pair pair : Pairing.ofLines(before, after)) {
        String old = pair.before() < 0 ? null : before.get(pair.before());
        String changed = pair.after() < 0 ? null : after.get(pair.after());
        if (old != null) {
          line(old, inside.start(old.equals(changed) ? PartChange.NONE : PartChange.REMOVE));
        }
        if (changed != null && !changed.equals(old)) {
          line(changed, inside.start(PartChange.ADD));
        }
      }
    } else {
      lines(diff.change() == PartChange.ADD ? diff.after() : diff.before())
          .forEach(line -> inside.start(PartChange.NONE).line(line));
    }
    layout.start(PartChange.NONE).styled("EOT");
    layout.endRemoved(diff);
  }

  private static void line(String line, Text text) {
    if (line.equals(NO_TEXT)) {
      literal(Value.NULL, text);
      text.line("");
    } else {
      text.line(line);
    }
  }

  private static boolean isMultiline(Value value) {
    return value instanceof StringValue string && string.text().contains("\n");
  }

  private static List<String> lines(Value value) {
    if (value.isNull()) {
      return List.of(NO_TEXT);
    }
    String text = value.asString();
    return isMultiline(value) ? List.of(Whitespace.strip(text).split("\n", -1)) : List.of(text);
  }
}
