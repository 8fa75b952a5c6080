package dev.loam.functions.gzip;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Collects literals and matches, and writes each block in the smallest of RFC 1951's three forms.
 */
final class BlockWriter {
  private static final int MAX_TOKENS = 1 << 14;
  private static final int MAX_STORED = 65535;
  private static final int END_OF_BLOCK = 256;
  private static final HuffmanCode FIXED_LITERALS =
      new HuffmanCode(
          IntStream.range(0, 288)
              .map(symbol -> symbol < 144 ? 8 : symbol < 256 ? 9 : symbol < 280 ? 7 : 8)
              .toArray());
  private static final HuffmanCode FIXED_DISTANCES =
      new HuffmanCode(IntStream.range(0, 30).map(_ -> 5).toArray());

  private final byte[] input;
  private final BitWriter out;
  private final List<Symbol> symbols = new ArrayList<>();
  private final int[] literalCounts = new int[286];
  private final int[] distanceCounts = new int[30];
  private int tokens;
  private int start;
  private int end;

  BlockWriter(byte[] input, ByteArrayOutputStream bytes) {
    this.input = input;
    out = new BitWriter(bytes);
  }

  void literal(byte value) {
    add(new Symbol(value & 255, 0, 0), literalCounts);
    tokens++;
    end++;
  }

  void match(int length, int distance) {
    add(length == 258 ? new Symbol(285, 0, 0) : ranged(257, length - 3, 2), literalCounts);
    add(ranged(0, distance - 1, 1), distanceCounts);
    tokens++;
    end += length;
  }

  /** A number's leading bits choose the symbol, and the others follow it as they are. */
  private static Symbol ranged(int firstSymbol, int number, int leadingBits) {
    int extraBits = Math.max(0, 31 - Integer.numberOfLeadingZeros(number) - leadingBits);
    return new Symbol(
        firstSymbol + (extraBits << leadingBits) + (number >> extraBits),
        number & ((1 << extraBits) - 1),
        extraBits);
  }

  private void add(Symbol symbol, int[] counts) {
    symbols.add(symbol);
    counts[symbol.number()]++;
  }

  boolean isFull() {
    return tokens == MAX_TOKENS;
  }

  /**
   * Writes what was collected. A block that starts before the given position is never stored raw.
   */
  void endBlock(int firstAvailable) {
    if (tokens == 0) {
      return;
    }
    add(new Symbol(END_OF_BLOCK, 0, 0), literalCounts);
    if (Arrays.stream(distanceCounts).sum() == 0) {
      distanceCounts[0] = 1;
    }
    HuffmanCode literals = HuffmanCode.optimal(literalCounts, 15);
    HuffmanCode distances = HuffmanCode.optimal(distanceCounts, 15);
    CodeTables tables = new CodeTables(literals, distances);
    int fixed = FIXED_LITERALS.size(literalCounts) + FIXED_DISTANCES.size(distanceCounts);
    int dynamic = tables.size() + literals.size(literalCounts) + distances.size(distanceCounts);
    int coded = 3 + Math.min(fixed, dynamic) + symbols.stream().mapToInt(Symbol::extraBits).sum();
    if (start >= firstAvailable && end - start <= MAX_STORED && (end - start + 5) * 8 < coded) {
      writeStored(end - start, false);
    } else if (dynamic < fixed) {
      out.write(0b100, 3);
      tables.write(out);
      writeSymbols(literals, distances);
    } else {
      out.write(0b010, 3);
      writeSymbols(FIXED_LITERALS, FIXED_DISTANCES);
    }
    symbols.clear();
    Arrays.fill(literalCounts, 0);
    Arrays.fill(distanceCounts, 0);
    tokens = 0;
    start = end;
  }

  /** Terraform flushes and then closes, and each leaves an empty block. */
  void finish() {
    writeStored(0, false);
    writeStored(0, true);
  }

  private void writeSymbols(HuffmanCode literals, HuffmanCode distances) {
    boolean distanceNext = false;
    for (Symbol symbol : symbols) {
      (distanceNext ? distances : literals).write(symbol, out);
      distanceNext = symbol.number() > END_OF_BLOCK;
    }
  }

  private void writeStored(int length, boolean last) {
    out.write(last ? 1 : 0, 3);
    out.alignToByte();
    out.write(length, 16);
    out.write(length ^ 0xFFFF, 16);
    for (int i = 0; i < length; i++) {
      out.write(input[start + i] & 255, 8);
    }
  }
}
