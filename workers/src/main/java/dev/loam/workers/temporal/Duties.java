package dev.loam.workers.temporal;

import io.temporal.activity.ActivityInterface;

/** The activities. */
@ActivityInterface(namePrefix = "Loam")
public interface Duties {
  /** Runs the command, or goes on with it. */
  Receipt conduct(Ticket order);

  /** Does a job, or goes on waiting for it if this worker has begun it. */
  Receipt work(Ticket job);

  /** Says what this worker can do. */
  Receipt greet(Ticket folders);

  void stop(Ticket order);

  /** Empties the run's store, apart from what a client has yet to see unless {@code wholly}. */
  void tidy(Ticket order, boolean wholly);
}
