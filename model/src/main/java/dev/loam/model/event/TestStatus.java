package dev.loam.model.event;

import java.util.Locale;

/** How a run, a test file or a whole suite went. Later ones outweigh earlier ones. */
public enum TestStatus {
  SKIP,
  PASS,
  /** An assertion did not hold. */
  FAIL,
  /** The run could not be carried out, so the rest of its file is skipped. */
  ERROR;

  public TestStatus worse(TestStatus other) {
    return compareTo(other) >= 0 ? this : other;
  }

  public boolean isFailure() {
    return this == FAIL || this == ERROR;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
