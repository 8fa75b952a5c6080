package dev.loam.functions;

import static dev.loam.functions.Definitions.marksOf;
import static dev.loam.functions.Definitions.neverNull;
import static dev.loam.functions.Definitions.onText;
import static dev.loam.functions.Definitions.onTexts;
import static dev.loam.functions.Definitions.refusal;
import static dev.loam.functions.Definitions.undefined;

import dev.loam.functions.gzip.Gzip;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.Parameter;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.zip.GZIPInputStream;

/** Base64, gzip, character sets and percent-encoding. */
final class EncodingFunctions {
  private static final String NOT_TEXT =
      "what it decodes to is not UTF-8 text, so it cannot be held in a string";
  private static final int MAX_INFLATED_BYTES = 256 * 1024 * 1024;

  private EncodingFunctions() {}

  static Function create(String name) {
    return switch (name) {
      case "base64encode" ->
          onText(
              "Encodes a string's UTF-8 bytes in Base64.",
              "str",
              text -> TextBytes.base64(TextBytes.of(text)));
      case "base64decode" ->
          neverNull("Decodes Base64 that holds UTF-8 text.")
              .parameter(Parameter.of("str", Type.STRING).orUnknown().orMarked())
              .returns(Type.STRING)
              .build((arguments, type) ->
                  (arguments.getFirst().isKnown()
                          ? Value.of(
                              TextBytes.text(
                                  TextBytes.fromBase64(arguments.getFirst().asString()), NOT_TEXT))
                          : Value.unknown(type))
                      .withMarks(marksOf(arguments)));
      case "base64gzip" ->
          onText(
              "Compresses a string with gzip and encodes the result in Base64.",
              "str",
              text -> TextBytes.base64(Gzip.compress(TextBytes.of(text))));
      case "base64gunzip" ->
          onText(
              "Decodes Base64 and decompresses the gzip data in it.",
              "str",
              EncodingFunctions::gunzip);
      case "textencodebase64" ->
          onTexts(
              "Encodes a string in a character set, then in Base64.",
              "string",
              "encoding",
              (text, encoding) -> TextBytes.base64(Charsets.encode(text, encoding)));
      case "textdecodebase64" ->
          onTexts(
              "Decodes Base64 that holds text in a character set.",
              "source",
              "encoding",
              (base64, encoding) -> Charsets.decode(TextBytes.fromBase64(base64), encoding));
      case "urlencode" ->
          onText(
              "Escapes a string for use in a URL's query.",
              "str",
              text ->
                  URLEncoder.encode(text, StandardCharsets.UTF_8)
                      .replace("*", "%2A")
                      .replace("%7E", "~"));
      case "urldecode" ->
          onText("Undoes the escaping of a URL's query.", "str", EncodingFunctions::decodeUrl);
      default -> throw undefined(name);
    };
  }

  private static String gunzip(String base64) {
    try (InputStream in =
        new GZIPInputStream(new ByteArrayInputStream(TextBytes.fromBase64(base64)))) {
      byte[] bytes = in.readNBytes(MAX_INFLATED_BYTES + 1);
      if (bytes.length > MAX_INFLATED_BYTES) {
        throw refusal(0, "it decompresses to more than the limit of 256 MiB");
      }
      return TextBytes.text(bytes, NOT_TEXT);
    } catch (IOException failure) {
      throw refusal(0, "what it decodes to is not complete gzip data");
    }
  }

  private static String decodeUrl(String text) {
    try {
      return URLDecoder.decode(text, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException failure) {
      throw refusal(0, "each % must be followed by two hexadecimal digits");
    }
  }
}
