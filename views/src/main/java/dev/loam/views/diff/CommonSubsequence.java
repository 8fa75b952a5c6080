package dev.loam.views.diff;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;

/** Finds what two sequences of non-negative numbers have in common, in order. */
final class CommonSubsequence {
  /** The largest table for the exact method, whose cost is the product of the lengths. */
  private static final long LARGEST_TABLE = 4_000_000;

  private CommonSubsequence() {}

  /** The longest one, except where long sequences with repeats differ all along their length. */
  static int[] of(int[] left, int[] right) {
    if ((long) left.length * right.length <= LARGEST_TABLE) {
      return longest(left, right);
    }
    int shorter = Math.min(left.length, right.length);
    int head = 0;
    while (head < shorter && left[head] == right[head]) {
      head++;
    }
    int tail = 0;
    while (head + tail < shorter
        && left[left.length - 1 - tail] == right[right.length - 1 - tail]) {
      tail++;
    }
    int[] leftMiddle = Arrays.copyOfRange(left, head, left.length - tail);
    int[] rightMiddle = Arrays.copyOfRange(right, head, right.length - tail);
    int[] middle =
        (long) leftMiddle.length * rightMiddle.length <= LARGEST_TABLE
            ? longest(leftMiddle, rightMiddle)
            : byOccurrence(leftMiddle, rightMiddle);
    int[] common = Arrays.copyOf(left, head + middle.length + tail);
    System.arraycopy(middle, 0, common, head, middle.length);
    System.arraycopy(left, left.length - tail, common, head + middle.length, tail);
    return common;
  }

  private static int[] longest(int[] left, int[] right) {
    int[][] lengths = new int[left.length + 1][right.length + 1];
    for (int i = 1; i <= left.length; i++) {
      for (int j = 1; j <= right.length; j++) {
        lengths[i][j] =
            left[i - 1] == right[j - 1]
                ? lengths[i - 1][j - 1] + 1
                : Math.max(lengths[i - 1][j], lengths[i][j - 1]);
      }
    }
    int i = left.length;
    int j = right.length;
    int[] common = new int[lengths[i][j]];
    while (lengths[i][j] > 0) {
      if (left[i - 1] == right[j - 1]) {
        common[lengths[i][j] - 1] = left[i - 1];
        i--;
        j--;
      } else if (lengths[i - 1][j] > lengths[i][j - 1]) {
        i--;
      } else {
        j--;
      }
    }
    return common;
  }

  /**
   * Pairs the nth occurrences of each number, and keeps the longest run of pairs that do not cross.
   */
  private static int[] byOccurrence(int[] left, int[] right) {
    Map<Integer, Queue<Integer>> positions = new HashMap<>();
    for (int j = 0; j < right.length; j++) {
      positions.computeIfAbsent(right[j], _ -> new ArrayDeque<>(1)).add(j);
    }
    int[] runEnds = new int[right.length];
    int[] previous = new int[right.length];
    int longest = 0;
    for (int number : left) {
      Queue<Integer> unused = positions.get(number);
      if (unused != null && !unused.isEmpty()) {
        int position = unused.remove();
        int run = -Arrays.binarySearch(runEnds, 0, longest, position) - 1;
        runEnds[run] = position;
        previous[position] = run == 0 ? -1 : runEnds[run - 1];
        longest = Math.max(longest, run + 1);
      }
    }
    int[] common = new int[longest];
    for (int k = longest - 1, position = longest == 0 ? -1 : runEnds[k]; k >= 0; k--) {
      common[k] = right[position];
      position = previous[position];
    }
    return common;
  }
}
