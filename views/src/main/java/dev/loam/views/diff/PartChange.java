package dev.loam.views.diff;

/** What happens to one part of a value. */
enum PartChange {
  NONE,
  ADD,
  REMOVE,
  UPDATE;

  /** A container's change, once that of one more member is counted. */
  PartChange including(PartChange member) {
    return member == NONE || member == this ? this : UPDATE;
  }
}
