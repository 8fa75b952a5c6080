package dev.loam.hcl.parser;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Limits;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expression.*;
import dev.loam.hcl.syntax.JsonBody;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Parses JSON into expressions with ranges. It keeps repeated names, and stops at the first error.
 */
final class JsonParser {
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9][0-9]*+)(\\.[0-9]++)?([eE][+-]?[0-9]++)?");

  private final SourceFile file;
  private final String text;
  private int position;

  JsonParser(SourceFile file) {
    this.file = file;
    this.text = file.text();
  }

  // file = value END
  Body file(Diagnostics diagnostics) {
    try {
      Expression root = value(1);
      if (skipSpace() < text.length()) {
        throw unexpected("nothing more after the outermost value");
      }
      if (root instanceof Literal) {
        throw error("The file must hold an object.", root.range());
      }
      return JsonBody.of(root, diagnostics);
    } catch (SyntaxException e) {
      diagnostics.add(e.diagnostic());
      return Body.empty(new Range(file, 0, 0));
    }
  }

  // value = object | array | string | number | "true" | "false" | "null"
  private Expression value(int depth) {
    int start = skipSpace();
    if (depth > Limits.NESTING_DEPTH) {
      throw SyntaxException.tooDeep(at(start));
    }
    if (accept('{')) {
      List<Property> properties = new ArrayList<>();
      // object = "{" [ string ":" value { "," string ":" value } ] "}"
      for (boolean more = !accept('}'); more; more = more(start, '}')) {
        JsonString name = string("a property name in double quotes");
        if (!accept(':')) {
          throw unexpected("\":\" after the property name");
        }
        properties.add(new Property(name, value(depth + 1)));
      }
      return new JsonObject(List.copyOf(properties), since(start));
    }
    if (accept('[')) {
      List<Expression> elements = new ArrayList<>();
      // array = "[" [ value { "," value } ] "]"
      for (boolean more = !accept(']'); more; more = more(start, ']')) {
        elements.add(value(depth + 1));
      }
      return new TupleConstructor(List.copyOf(elements), since(start));
    }
    return text.startsWith("\"", start) ? string("a value") : word(start);
  }

  private boolean more(int opener, char closer) {
    if (accept(closer)) {
      return false;
    }
    int comma = position;
    if (comma == text.length()) {
      throw error("The file ends before the \"" + closer + "\" that matches this.", at(opener));
    }
    if (!accept(',')) {
      throw unexpected("a comma or \"" + closer + "\"");
    }
    if (accept(closer)) {
      throw error("JSON allows no comma after the last element.", at(comma));
    }
    return true;
  }

  private Expression word(int start) {
    while (position < text.length()
        && (Character.isLetterOrDigit(text.charAt(position))
            || "+-.".indexOf(text.charAt(position)) >= 0)) {
      position++;
    }
    String word = text.substring(start, position);
    return switch (word) {
      case "true" -> new Literal(Value.TRUE, since(start));
      case "false" -> new Literal(Value.FALSE, since(start));
      case "null" -> new Literal(Value.NULL, since(start));
      default -> {
        if (!NUMBER.matcher(word).matches()) {
          position = start;
          throw unexpected(
              "a string in double quotes, a number, true, false, null, an array or an object");
        }
        yield ExpressionParser.number(word, since(start));
      }
    };
  }

  // string = '"' { character | escape } '"'
  private JsonString string(String expected) {
    int start = skipSpace();
    if (!accept('"')) {
      throw unexpected(expected);
    }
    StringBuilder content = new StringBuilder();
    for (char c = take(); c != '"'; c = take()) {
      if (c < ' ') {
        throw error(
            "A string must end on the line where it starts, and write tabs and line breaks as \\t"
                + " and \\n.",
            at(start));
      }
      content.append(c == '\\' ? escape() : c);
    }
    // An escape may have spelt half of a surrogate pair.
    String decoded = StringValue.wellFormed(content.toString());
    return new JsonString(decoded, since(start), new NativeText(file, decoded, start + 1));
  }

  private char escape() {
    int start = position - 1;
    char letter = take();
    int simple = "\"\\/bfnrt".indexOf(letter);
    if (simple >= 0) {
      return "\"\\/\b\f\n\r\t".charAt(simple);
    }
    if (letter == 'u'
        && position + 4 <= text.length()
        && text.substring(position, position + 4).chars().allMatch(HexFormat::isHexDigit)) {
      position += 4;
      return (char) HexFormat.fromHexDigits(text, position - 4, position);
    }
    throw error(
        "This is not one of JSON's escapes. For a backslash itself, write two.", since(start));
  }

  private char take() {
    return position < text.length() ? text.charAt(position++) : '\0';
  }

  private boolean accept(char c) {
    boolean found = skipSpace() < text.length() && text.charAt(position) == c;
    position += found ? 1 : 0;
    return found;
  }

  private int skipSpace() {
    while (position < text.length() && " \t\r\n".indexOf(text.charAt(position)) >= 0) {
      position++;
    }
    return position;
  }

  private SyntaxException unexpected(String expected) {
    boolean comment = text.startsWith("/", position) || text.startsWith("#", position);
    String note =
        comment
            ? " JSON has no comments; use a property named \"//\"."
            : position == text.length() ? " The file ends here." : "";
    return error("Expected " + expected + "." + note, at(position));
  }

  private static SyntaxException error(String detail, Range range) {
    return new SyntaxException("Invalid JSON", detail, range);
  }

  private Range at(int offset) {
    return new Range(
        file, offset, offset < text.length() ? text.offsetByCodePoints(offset, 1) : offset);
  }

  private Range since(int start) {
    return new Range(file, start, position);
  }
}
