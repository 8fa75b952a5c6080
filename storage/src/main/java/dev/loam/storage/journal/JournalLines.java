package dev.loam.storage.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32C;

/** A journal's lines: eight hexadecimal digits of CRC-32C, a space, and a JSON object. */
final class JournalLines {
  private static final int PREFIX = 9;

  private JournalLines() {}

  static byte[] frame(byte[] json) {
    return ByteBuffer.allocate(PREFIX + json.length + 1)
        .put(prefix(json))
        .put(json)
        .put((byte) '\n')
        .array();
  }

  /** The JSON of each line whose checksum holds. */
  static List<byte[]> intact(byte[] journal) {
    List<byte[]> lines = new ArrayList<>();
    for (int start = 0, end = 0; end < journal.length; end++) {
      if (journal[end] == '\n' && end - start > PREFIX) {
        byte[] json = Arrays.copyOfRange(journal, start + PREFIX, end);
        if (Arrays.equals(prefix(json), 0, PREFIX, journal, start, start + PREFIX)) {
          lines.add(json);
        }
      }
      if (journal[end] == '\n' || journal[end] == 0) {
        start = end + 1;
      }
    }
    return lines;
  }

  private static byte[] prefix(byte[] json) {
    CRC32C checksum = new CRC32C();
    checksum.update(json);
    return (HexFormat.of().toHexDigits((int) checksum.getValue()) + " ").getBytes(UTF_8);
  }
}
