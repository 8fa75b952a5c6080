package dev.loam.functions;

import java.time.LocalDateTime;

/**
 * A time of day and its offset from UTC, which may exceed the 18 hours that {@code java.time}
 * allows.
 */
record Timestamp(LocalDateTime local, int offsetMinutes) {
  Timestamp plusNanos(long nanoseconds) {
    return new Timestamp(local.plusNanos(nanoseconds), offsetMinutes);
  }

  int compareTo(Timestamp other) {
    return local
        .minusMinutes(offsetMinutes)
        .compareTo(other.local.minusMinutes(other.offsetMinutes));
  }
}
