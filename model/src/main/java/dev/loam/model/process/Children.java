package dev.loam.model.process;

import java.io.IOException;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Processes that end together. Ending waits for those that are being started: were loam to exit
 * just then, their watchers would never learn their ids.
 */
public final class Children {
  public interface Start {
    Child run() throws IOException;
  }

  private final Queue<Child> started = new ConcurrentLinkedQueue<>();
  private final ReadWriteLock starting = new ReentrantReadWriteLock();
  private boolean ended;

  public Child start(Start start) throws IOException {
    starting.readLock().lock();
    try {
      if (ended) {
        throw new IOException("The run has ended");
      }
      Child child = start.run();
      started.add(child);
      return child;
    } finally {
      starting.readLock().unlock();
    }
  }

  /** Gives them all that long to exit, then kills them. */
  public void end(Duration patience) {
    starting.writeLock().lock();
    try {
      ended = true;
    } finally {
      starting.writeLock().unlock();
    }
    long deadline = System.nanoTime() + patience.toNanos();
    started.forEach(
        child -> child.end(Duration.ofNanos(Math.max(0, deadline - System.nanoTime()))));
  }
}
