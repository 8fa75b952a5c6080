package dev.loam.functions;

import static dev.loam.functions.Definitions.refusal;

import dev.loam.hcl.eval.FunctionException;
import dev.loam.values.NameMap;
import dev.loam.values.ObjectValue;
import dev.loam.values.Type;
import dev.loam.values.Type.ObjectType;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads RFC 4180 text by Terraform's rules, which the CSV libraries cannot be set to follow: a
 * stray quote is an error, a lone carriage return is data, and CRLF inside quotes becomes LF.
 */
final class CsvReader {
  private final String text;
  private int at;

  private CsvReader(String source) {
    text = (source + "\n").replace("\r\n", "\n");
  }

  static Value read(String source) {
    return new CsvReader(source).table();
  }

  private Value table() {
    List<String> header = record();
    if (header.isEmpty()) {
      throw refusal(0, "it needs a first line that names the columns");
    }
    NameMap.Builder<Integer> positions = NameMap.builder();
    for (int i = 0; i < header.size(); i++) {
      positions.put(header.get(i), i);
    }
    NameMap<Integer> columns = positions.build();
    if (columns.size() < header.size()) {
      throw error("two columns have the same name");
    }
    ObjectType type = Type.object(columns.mapValues((_, _) -> Type.STRING));
    List<Value> rows = new ArrayList<>();
    for (List<String> fields = record(); !fields.isEmpty(); fields = record()) {
      if (fields.size() != header.size()) {
        throw error("there are " + fields.size() + " fields for " + header.size() + " columns");
      }
      rows.add(
          ObjectValue.like(
              type, columns.values().stream().map(fields::get).map(Value::of).toList()));
    }
    return Value.list(type, rows);
  }

  /** Empty at the end of the text. */
  private List<String> record() {
    while (text.startsWith("\n", at)) {
      at++;
    }
    List<String> fields = new ArrayList<>();
    char separator = ',';
    while (separator == ',' && at < text.length()) {
      fields.add(text.charAt(at) == '"' ? quotedField() : plainField());
      separator = text.charAt(at++);
      if (separator != ',' && separator != '\n') {
        throw error("a quote must enclose a whole field, and be doubled inside one");
      }
    }
    return fields;
  }

  private String plainField() {
    int start = at;
    while (",\n\"".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return text.substring(start, at);
  }

  private String quotedField() {
    int start = ++at;
    int end = text.indexOf('"', start);
    while (end >= 0 && text.charAt(end + 1) == '"') {
      end = text.indexOf('"', end + 2);
    }
    if (end < 0) {
      throw error("a quoted field is never closed");
    }
    at = end + 1;
    return text.substring(start, end).replace("\"\"", "\"");
  }

  private FunctionException error(String problem) {
    return new FunctionException(
        0,
        "on line "
            + (text.chars().limit(at - 1L).filter(unit -> unit == '\n').count() + 1)
            + ", "
            + problem);
  }
}
