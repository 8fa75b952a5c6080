package dev.loam.views.value;

import dev.loam.values.BoolValue;
import dev.loam.values.ListValue;
import dev.loam.values.MapValue;
import dev.loam.values.MappingValue;
import dev.loam.values.MarkedValue;
import dev.loam.values.NullValue;
import dev.loam.values.NumberValue;
import dev.loam.values.Quoting;
import dev.loam.values.SequenceValue;
import dev.loam.values.SetValue;
import dev.loam.values.StringValue;
import dev.loam.values.TupleValue;
import dev.loam.values.Type;
import dev.loam.values.UnknownValue;
import dev.loam.values.Value;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;

/** A value in the language's syntax, as {@code output} and {@code console} print it. */
public final class ValueText {
  private final StringBuilder text = new StringBuilder();

  private ValueText() {}

  public static String of(Value value) {
    ValueText writer = new ValueText();
    writer.write(value, 0);
    return writer.text.toString();
  }

  private void write(Value value, int indent) {
    switch (value) {
      case MarkedValue marked ->
          text.append(
              !marked.isKnown()
                  ? "(known after apply)"
                  : marked.marks().sensitive() ? "(sensitive value)" : "(ephemeral value)");
      case UnknownValue _ -> text.append("(known after apply)");
      case NullValue nothing -> text.append(typedNull(nothing.type()));
      case StringValue string when string.text().contains("\n") -> heredoc(string.text(), indent);
      case StringValue string -> text.append(Quoting.DISPLAY.quote(string.text()));
      case NumberValue number -> text.append(number.toPlainString());
      case BoolValue bool -> text.append(bool.value());
      case SequenceValue sequence -> {
        text.append(
            sequence instanceof ListValue
                ? "tolist(["
                : sequence instanceof SetValue ? "toset([" : "[");
        for (Value element : sequence.elements()) {
          newLine(indent + 2);
          write(element, indent + 2);
          text.append(',');
        }
        if (!sequence.elements().isEmpty()) {
          newLine(indent);
        }
        text.append(sequence instanceof TupleValue ? "]" : "])");
      }
      case MappingValue mapping -> {
        text.append(mapping instanceof MapValue ? "tomap({" : "{");
        mapping
            .entries()
            .forEach((key, element) -> {
              newLine(indent + 2);
              text.append(Quoting.DISPLAY.quote(key)).append(" = ");
              write(element, indent + 2);
            });
        if (!mapping.entries().isEmpty()) {
          newLine(indent);
        }
        text.append(mapping instanceof MapValue ? "})" : "}");
      }
    }
  }

  private void heredoc(String content, int indent) {
    String[] lines = content.split("\n", -1);
    Set<String> taken = Arrays.stream(lines).map(String::strip).collect(Collectors.toSet());
    String delimiter = "EOT";
    while (taken.contains(delimiter)) {
      delimiter += "_";
    }
    text.append(indent == 0 ? "<<" : "<<-").append(delimiter);
    for (String line : lines) {
      newLine(indent);
      text.append(line);
    }
    newLine(indent);
    text.append(delimiter);
  }

  private void newLine(int indent) {
    text.append('\n').repeat(' ', indent);
  }

  private static String typedNull(Type type) {
    return switch (type) {
      case Type.Dynamic _ -> "null";
      case Type.Primitive _ -> "to" + words(type) + "(null)";
      case Type.CollectionType collection ->
          "to" + collection.keyword() + "(null) /* of " + words(collection.element()) + " */";
      case Type.TupleType _, Type.ObjectType _ -> "null /* " + words(type) + " */";
    };
  }

  private static String words(Type type) {
    return switch (type) {
      case Type.Dynamic _ -> "dynamic";
      case Type.CollectionType collection ->
          collection.keyword() + " of " + words(collection.element());
      default -> type.describe();
    };
  }
}
