package dev.loam.hcl.format;

import dev.loam.hcl.syntax.Names;
import dev.loam.values.BoolValue;
import dev.loam.values.Internal;
import dev.loam.values.MappingValue;
import dev.loam.values.MarkedValue;
import dev.loam.values.NameMap;
import dev.loam.values.NullValue;
import dev.loam.values.NumberValue;
import dev.loam.values.Quoting;
import dev.loam.values.SequenceValue;
import dev.loam.values.StringValue;
import dev.loam.values.UnknownValue;
import dev.loam.values.Value;
import dev.loam.values.ValueException;

/** Writes values as HCL source. */
@Internal
public final class Literals {
  private Literals() {}

  /** A quoted string that reads back as exactly this text. */
  public static String quote(String text) {
    return Quoting.SOURCE.quote(text);
  }

  /**
   * An expression for a value, in the canonical layout. Marks are ignored.
   *
   * @throws ValueException if part of the value is unknown
   */
  public static String write(Value value) {
    StringBuilder text = new StringBuilder();
    write(value, text);
    return Layout.apply(Word.scan(text.toString()));
  }

  /** A body that sets each name, which must be an identifier, to its value. */
  public static String writeAttributes(NameMap<Value> attributes) {
    StringBuilder text = new StringBuilder();
    attributes.forEach((name, value) -> {
      write(value, text.append(name).append(" = "));
      text.append('\n');
    });
    return Layout.apply(Word.scan(text.toString()));
  }

  private static void write(Value value, StringBuilder text) {
    switch (value) {
      case MarkedValue marked -> write(marked.inner(), text);
      case UnknownValue _ ->
          throw new ValueException("an unknown value cannot be written as source");
      case NullValue _ -> text.append("null");
      case BoolValue bool -> text.append(bool.value());
      case NumberValue number -> text.append(number.toPlainString());
      case StringValue string -> text.append(quote(string.text()));
      case SequenceValue sequence -> {
        text.append('[');
        String separator = "";
        for (Value element : sequence.elements()) {
          write(element, text.append(separator));
          separator = ", ";
        }
        text.append(']');
      }
      case MappingValue mapping -> {
        NameMap<Value> entries = mapping.entries();
        text.append(entries.isEmpty() ? "{" : "{\n");
        for (int i = 0; i < entries.size(); i++) {
          String key = entries.keyAt(i);
          // A bare "for" right after the brace would start a loop.
          boolean bare = Names.isIdentifier(key) && !(i == 0 && key.equals("for"));
          write(entries.valueAt(i), text.append(bare ? key : quote(key)).append(" = "));
          text.append('\n');
        }
        text.append('}');
      }
    }
  }
}
