package dev.loam.views.diff;

import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.views.terminal.Text;
import java.util.List;

/** The difference between two objects or two outputs, ready to be written. */
public final class Difference {
  private final Diff diff;

  private Difference(Diff diff) {
    this.diff = diff;
  }

  /** {@code replacing} holds the attributes that force a replacement. */
  public static Difference ofObject(
      Value before, Value after, ObjectSchema schema, List<ValuePath> replacing) {
    return new Difference(
        SchemaDiffer.body(Sides.of(before, after, PathSet.of(replacing), PathSet.ALL), schema));
  }

  /** Counts only the changes at or under the {@code relevant} paths. */
  public static Difference ofDrift(
      Value before, Value after, ObjectSchema schema, List<ValuePath> relevant) {
    return new Difference(
        SchemaDiffer.body(Sides.of(before, after, PathSet.NONE, PathSet.of(relevant)), schema));
  }

  public static Difference ofOutput(Value before, Value after) {
    return new Difference(
        ValueDiffer.typed(Sides.of(before, after, PathSet.NONE, PathSet.ALL).exactly(), Type.ANY));
  }

  /** An output as the state holds it, where its type is known. */
  public static Difference ofStoredOutput(Value value) {
    return new Difference(
        ValueDiffer.typed(Sides.of(value, value, PathSet.NONE, PathSet.ALL), value.type()));
  }

  public boolean isEmpty() {
    return diff.change() == PartChange.NONE;
  }

  /** Writes it as a plan does, without ending the last line. */
  public void writeChange(Text text, boolean showUnchanged, boolean showSensitive) {
    DiffWriter.write(diff, layout(text, true, showUnchanged, showSensitive));
  }

  /** Writes it as {@code show} writes state, without ending the last line. */
  public void writeValue(Text text, boolean showSensitive) {
    DiffWriter.write(diff, layout(text, false, true, showSensitive));
  }

  /** Writes a line for each that is not empty, aligned over all the names. */
  public static void writeOutputs(NameMap<Difference> outputs, Text text, boolean showSensitive) {
    int width = DiffWriter.width(outputs.keySet());
    outputs.forEach((name, output) -> {
      if (!output.isEmpty()) {
        DiffWriter.line(
            DiffWriter.label(name, width),
            output.diff,
            "\n",
            layout(text, true, false, showSensitive));
      }
    });
  }

  private static DiffLayout layout(
      Text text, boolean symbols, boolean everything, boolean revealing) {
    return new DiffLayout(
        text, 0, symbols, revealing, everything, true, DiffLayout.Forcing.AS_PLANNED);
  }
}
