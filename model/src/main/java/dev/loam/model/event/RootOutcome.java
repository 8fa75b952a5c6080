package dev.loam.model.event;

import org.jspecify.annotations.Nullable;

/**
 * How a plan or an apply ended for one root.
 *
 * @param cause the root whose failure held it back; absent if the run was stopped
 */
public record RootOutcome(
    String root, Status status, @Nullable String cause, ApplyAccount account) {
  public enum Status {
    DONE,
    UNCHANGED,
    FAILED,
    /** Some of its passes were made, and another was held back. */
    UNFINISHED,
    NOT_ATTEMPTED
  }

  public boolean succeeded() {
    return status == Status.DONE || status == Status.UNCHANGED;
  }

  /** How it stands after one more round. */
  public RootOutcome then(RootOutcome later) {
    return new RootOutcome(
        root,
        switch (later.status) {
          case UNCHANGED -> status;
          case NOT_ATTEMPTED -> status == Status.DONE ? Status.UNFINISHED : later.status;
          default -> later.status;
        },
        later.cause,
        account.then(later.account));
  }
}
