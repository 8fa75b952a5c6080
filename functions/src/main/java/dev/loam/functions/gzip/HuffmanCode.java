package dev.loam.functions.gzip;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A canonical prefix code. */
final class HuffmanCode {
  private final int[] lengths;
  private final int[] codes;

  HuffmanCode(int[] lengths) {
    this.lengths = lengths;
    codes = new int[lengths.length];
    int next = 0;
    for (int length = 1; length <= 15; length++) {
      for (int symbol = 0; symbol < lengths.length; symbol++) {
        if (lengths[symbol] == length) {
          codes[symbol] = Integer.reverse(next++) >>> (32 - length);
        }
      }
      next <<= 1;
    }
  }

  /** A symbol, or a package of two items from the level below. */
  private record Item(long weight, int symbol, List<Item> parts) {
    void lengthen(int[] lengths) {
      if (parts.isEmpty()) {
        lengths[symbol]++;
      }
      parts.forEach(part -> part.lengthen(lengths));
    }
  }

  /** The shortest code within a length limit, by package-merge. Packages win ties with symbols. */
  static HuffmanCode optimal(int[] counts, int maxLength) {
    List<Item> leaves =
        IntStream.range(0, counts.length)
            .filter(symbol -> counts[symbol] > 0)
            .mapToObj(symbol -> new Item(counts[symbol], symbol, List.of()))
            .toList();
    List<Item> level = List.of();
    for (int depth = 0; depth < maxLength; depth++) {
      List<Item> merged = new ArrayList<>();
      for (int i = 0; i + 1 < level.size(); i += 2) {
        merged.add(
            new Item(level.get(i).weight + level.get(i + 1).weight, -1, level.subList(i, i + 2)));
      }
      merged.addAll(leaves);
      merged.sort(Comparator.comparingLong(Item::weight));
      level = merged;
    }
    int[] lengths = new int[counts.length];
    level.subList(0, Math.max(1, 2 * leaves.size() - 2)).forEach(item -> item.lengthen(lengths));
    return new HuffmanCode(lengths);
  }

  int length(int symbol) {
    return lengths[symbol];
  }

  /** The lengths, up to the last symbol in use. */
  int[] usedLengths() {
    int used = lengths.length;
    while (lengths[used - 1] == 0) {
      used--;
    }
    return Arrays.copyOf(lengths, used);
  }

  /** The bits needed for symbols that occur this often. */
  int size(int[] counts) {
    return IntStream.range(0, counts.length).map(symbol -> counts[symbol] * lengths[symbol]).sum();
  }

  void write(Symbol symbol, BitWriter out) {
    out.write(codes[symbol.number()], lengths[symbol.number()]);
    out.write(symbol.extra(), symbol.extraBits());
  }
}
