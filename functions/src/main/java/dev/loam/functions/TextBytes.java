package dev.loam.functions;

import static dev.loam.functions.Definitions.refusal;

import dev.loam.hcl.eval.FunctionException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;

/**
 * Strict conversions between text and bytes. Failures are blamed on a function's first argument.
 */
final class TextBytes {
  private TextBytes() {}

  static byte[] of(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  /** Decodes UTF-8, or fails with the complaint. */
  static String text(byte[] bytes, String complaint) {
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException failure) {
      throw new FunctionException(0, complaint);
    }
  }

  static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  /** Padding is required, and line endings are ignored. */
  static byte[] fromBase64(String text) {
    String bare = text.replace("\r", "").replace("\n", "");
    try {
      if (bare.length() % 4 == 0) {
        return Base64.getDecoder().decode(bare);
      }
    } catch (IllegalArgumentException failure) {
      throw refusal(0, "it has a character that does not belong in Base64");
    }
    throw refusal(0, "it is not Base64, whose length is always a multiple of four");
  }
}
