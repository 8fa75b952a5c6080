package dev.loam.functions.gzip;

import java.util.Arrays;

/**
 * Turns input into literals and back-references, by hash chains with lazy matching (RFC 1951,
 * section 4).
 */
final class MatchFinder {
  private static final int WINDOW = 32 * 1024;
  private static final int MIN_MATCH = 4;
  private static final int MAX_MATCH = 258;
  private static final int HASH_BITS = 17;
  private static final int MAX_CANDIDATES = 128;

  /** A match this long is taken without looking at the next position. */
  private static final int GOOD_ENOUGH = 16;

  /** A match this long ends the search. */
  private static final int EXCELLENT = 128;

  /** The shortest matches pay only when they are this near. */
  private static final int NEAR = 4096;

  private final byte[] input;
  private final BlockWriter blocks;
  private final int[] newest = new int[1 << HASH_BITS];
  private final int[] older = new int[WINDOW];

  /**
   * Where a streaming encoder's buffer of two windows would start. Nothing before it can be used.
   */
  private int bufferStart;

  private record Match(int length, int distance) {
    static final Match NONE = new Match(0, 0);
  }

  MatchFinder(byte[] input, BlockWriter blocks) {
    this.input = input;
    this.blocks = blocks;
    Arrays.fill(newest, -1);
  }

  void run() {
    // What starts at the previous position, which has not been written yet.
    Match held = null;
    int at = 0;
    while (at < input.length) {
      int bufferEnd = bufferStart + 2 * WINDOW;
      if (bufferEnd < input.length && bufferEnd - at < MIN_MATCH + MAX_MATCH) {
        bufferStart += WINDOW;
      }
      int candidate = remember(at);
      int heldLength = held == null ? 0 : held.length;
      Match here = heldLength < GOOD_ENOUGH ? longest(at, candidate) : Match.NONE;
      if (held != null && heldLength > 0 && here.length <= heldLength) {
        blocks.match(heldLength, held.distance);
        for (int end = at++ + heldLength - 1; at < end; at++) {
          remember(at);
        }
        held = null;
      } else {
        if (held != null) {
          blocks.literal(input[at - 1]);
        }
        held = here;
        at++;
      }
      if (blocks.isFull()) {
        blocks.endBlock(bufferStart);
      }
    }
    if (held != null) {
      blocks.literal(input[at - 1]);
    }
    blocks.endBlock(bufferStart);
  }

  /** Adds a position to its chain and gives the one before it there, or -1. */
  private int remember(int at) {
    if (at + MIN_MATCH > input.length) {
      return -1;
    }
    int word =
        input[at] << 24
            | (input[at + 1] & 255) << 16
            | (input[at + 2] & 255) << 8
            | (input[at + 3] & 255);
    int hash = (word * 0x1e35a7bd) >>> (32 - HASH_BITS);
    int previous = newest[hash];
    newest[hash] = at;
    older[at % WINDOW] = previous;
    return previous;
  }

  private Match longest(int at, int newestCandidate) {
    int limit = Math.min(MAX_MATCH, input.length - at);
    int oldest = Math.max(bufferStart, at - WINDOW);
    Match best = Match.NONE;
    int candidate = newestCandidate;
    for (int tries = 0; tries < MAX_CANDIDATES && candidate >= oldest; tries++) {
      int differs = Arrays.mismatch(input, candidate, candidate + limit, input, at, at + limit);
      int length = differs < 0 ? limit : differs;
      if (length > best.length && length >= (at - candidate <= NEAR ? MIN_MATCH : MIN_MATCH + 1)) {
        best = new Match(length, at - candidate);
      }
      if (best.length >= Math.min(EXCELLENT, limit) || candidate == oldest) {
        break;
      }
      candidate = older[candidate % WINDOW];
    }
    return best;
  }
}
