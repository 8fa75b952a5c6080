package dev.loam.values.codec;

import dev.loam.values.Internal;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.SerializableString;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.io.CharacterEscapes;
import tools.jackson.core.io.SerializedString;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/** JSON readers and writers whose bytes match Terraform's. */
@Internal
public final class Json {
  /** How deeply a value may nest, and so arrays and objects in a text that is read as one. */
  public static final int MAX_DEPTH = 1000;

  private static final JsonFactory FACTORY = factory(MAX_DEPTH);

  /** A stored value's type takes two levels for each of its own, inside a document. */
  private static final JsonFactory STORED = factory(2 * MAX_DEPTH + 100);

  private static JsonFactory factory(int depth) {
    return JsonFactory.builder()
        .characterEscapes(new HtmlSafeEscapes())
        .rootValueSeparator("")
        .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
        .disable(JsonWriteFeature.ESCAPE_FORWARD_SLASHES)
        .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
        .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
        .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
        .streamReadConstraints(
            StreamReadConstraints.builder()
                .maxNestingDepth(depth)
                .maxStringLength(Integer.MAX_VALUE)
                .maxNameLength(Integer.MAX_VALUE)
                .maxNumberLength(1_000_000)
                .build())
        .streamWriteConstraints(
            StreamWriteConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build())
        .build();
  }

  private Json() {}

  /** A compact writer. Closing it flushes the stream and leaves it open. */
  public static JsonGenerator generator(OutputStream out) {
    // Jackson's byte generator escapes characters beyond the basic plane once escapes are custom.
    return generator(new OutputStreamWriter(out, StandardCharsets.UTF_8));
  }

  static JsonGenerator generator(Writer out) {
    return FACTORY.createGenerator(ObjectWriteContext.empty(), out);
  }

  /** A writer that indents by two spaces and adds no final newline. */
  public static JsonGenerator prettyGenerator(OutputStream out) {
    return generator(new Indenter(out));
  }

  public static JsonParser parser(byte[] json) {
    return STORED.createParser(ObjectReadContext.empty(), json);
  }

  public static JsonParser parser(String json) {
    return FACTORY.createParser(ObjectReadContext.empty(), json);
  }

  /** The compact bytes of what the action writes. */
  public static byte[] bytes(Consumer<JsonGenerator> action) {
    return Scribe.write(action);
  }

  public static byte[] indent(byte[] compact) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (JsonGenerator generator = prettyGenerator(out)) {
      generator.writeRawValue(new String(compact, StandardCharsets.UTF_8));
    }
    return out.toByteArray();
  }

  /**
   * Copies the value at the current token, keeping the text of numbers, and stops on its last
   * token.
   */
  public static void copy(JsonParser parser, JsonGenerator generator) {
    int depth = 0;
    do {
      JsonToken token = parser.currentToken();
      if (token.isNumeric()) {
        generator.writeNumber(parser.getString());
      } else {
        generator.copyCurrentEvent(parser);
      }
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
    } while (depth > 0 && parser.nextToken() != null);
  }

  private static final class HtmlSafeEscapes extends CharacterEscapes {
    private static final long serialVersionUID = 1;
    private final int[] ascii = standardAsciiEscapesForJSON();

    HtmlSafeEscapes() {
      ascii['<'] = ascii['>'] = ascii['&'] = ESCAPE_STANDARD;
    }

    @Override
    public int[] getEscapeCodesForAscii() {
      return ascii;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int character) {
      return character == 0x2028 || character == 0x2029
          ? new SerializedString("\\u" + Integer.toHexString(character))
          : null;
    }
  }
}
