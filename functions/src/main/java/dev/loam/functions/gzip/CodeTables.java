package dev.loam.functions.gzip;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The description of a block's own codes (RFC 1951, section 3.2.7). */
final class CodeTables {
  private static final int[] ORDER = {
    16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15
  };

  private final int[] literals;
  private final int[] distances;
  private final List<Symbol> symbols = new ArrayList<>();
  private final int[] counts = new int[ORDER.length];
  private final HuffmanCode code;
  private final int listed;

  CodeTables(HuffmanCode literalCode, HuffmanCode distanceCode) {
    literals = literalCode.usedLengths();
    distances = distanceCode.usedLengths();
    int[] lengths = IntStream.concat(Arrays.stream(literals), Arrays.stream(distances)).toArray();
    int start = 0;
    for (int end = 1; end <= lengths.length; end++) {
      if (end == lengths.length || lengths[end] != lengths[start]) {
        addRun(lengths[start], end - start);
        start = end;
      }
    }
    symbols.forEach(symbol -> counts[symbol.number()]++);
    code = HuffmanCode.optimal(counts, 7);
    listed = IntStream.range(4, ORDER.length).filter(i -> counts[ORDER[i]] > 0).max().orElse(3) + 1;
  }

  private void addRun(int length, int run) {
    int left = run;
    while (left > 0) {
      int taken =
          left < 3 || (length != 0 && left == run) ? 1 : Math.min(left, length == 0 ? 138 : 6);
      if (taken == 1) {
        symbols.add(new Symbol(length, 0, 0));
      } else if (length != 0) {
        symbols.add(new Symbol(16, taken - 3, 2));
      } else {
        symbols.add(taken < 11 ? new Symbol(17, taken - 3, 3) : new Symbol(18, taken - 11, 7));
      }
      left -= taken;
    }
  }

  /** The size in bits. */
  int size() {
    return 5
        + 5
        + 4
        + 3 * listed
        + code.size(counts)
        + symbols.stream().mapToInt(Symbol::extraBits).sum();
  }

  void write(BitWriter out) {
    out.write(literals.length - 257, 5);
    out.write(distances.length - 1, 5);
    out.write(listed - 4, 4);
    for (int i = 0; i < listed; i++) {
      out.write(code.length(ORDER[i]), 3);
    }
    symbols.forEach(symbol -> code.write(symbol, out));
  }
}
