package dev.loam.functions.gzip;

import java.io.ByteArrayOutputStream;

/** Packs bits into bytes, least significant first. */
final class BitWriter {
  private final ByteArrayOutputStream bytes;
  private int pending;
  private int count;

  BitWriter(ByteArrayOutputStream bytes) {
    this.bytes = bytes;
  }

  /** Writes up to 16 bits. */
  void write(int value, int bits) {
    pending |= value << count;
    for (count += bits; count >= 8; count -= 8) {
      bytes.write(pending);
      pending >>>= 8;
    }
  }

  void alignToByte() {
    write(0, -count & 7);
  }
}
