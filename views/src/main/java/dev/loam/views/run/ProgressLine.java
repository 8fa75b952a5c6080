package dev.loam.views.run;

import dev.loam.model.address.ObjectAddress;
import dev.loam.model.event.Event;
import dev.loam.model.event.Listener;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Plan;
import dev.loam.views.terminal.Terminal;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Keeps one line at the foot of a terminal up to date while a plan or an apply takes its time. */
final class ProgressLine implements Listener, AutoCloseable {
  private static final Duration DELAY = Duration.ofSeconds(1);
  private static final Duration INTERVAL = Duration.ofMillis(200);
  private static final String LOCAL_EXEC = "local-exec";

  private record Key(ObjectAddress address, Event.Operation operation) {}

  private final Terminal terminal;
  private final BooleanSupplier interactive;
  private final SequencedSet<Key> running = new LinkedHashSet<>();
  private boolean threadStarted;
  private boolean closed;
  private boolean active;
  private long startedNanos;
  private int expected;
  private int done;
  private int failed;

  /** The local commands that are running. Redrawing the line would erase their prompts. */
  private int commands;

  /** Finding out whether there is a terminal is slow, so a short run never asks. */
  ProgressLine(Terminal terminal, BooleanSupplier interactive) {
    this.terminal = terminal;
    this.interactive = interactive;
  }

  /** Says how many operations the coming apply has. */
  synchronized void expect(Plan plan) {
    pause();
    expected =
        plan.shownChanges().stream()
            .mapToInt(
                change -> change.action().isReplace() ? 2 : change.action() == Action.NO_OP ? 0 : 1)
            .sum();
  }

  @Override
  public synchronized void on(Event event) {
    switch (event) {
      case Event.Started started when !Wording.isEphemeral(started.operation()) -> {
        if (!active) {
          active = true;
          startedNanos = System.nanoTime();
        }
        if (!threadStarted) {
          threadStarted = true;
          Thread.ofPlatform().daemon().name("progress").start(this::run);
        }
        running.add(new Key(started.address(), started.operation()));
      }
      case Event.Finished finished ->
          done += running.remove(new Key(finished.address(), finished.operation())) ? 1 : 0;
      case Event.PutOff later -> running.remove(new Key(later.address(), later.operation()));
      case Event.Failed failure ->
          failed += running.remove(new Key(failure.address(), failure.operation())) ? 1 : 0;
      case Event.ProvisionerStarted(_, String provisioner) when provisioner.equals(LOCAL_EXEC) -> {
        commands++;
        terminal.status("");
      }
      case Event.ProvisionerEnded(_, String provisioner, _) when provisioner.equals(LOCAL_EXEC) ->
          commands--;
      default -> {}
    }
  }

  /** Takes the line away until the next operation starts, so that a prompt can follow. */
  synchronized void pause() {
    if (active) {
      active = false;
      expected = 0;
      done = 0;
      failed = 0;
      terminal.status("");
    }
  }

  synchronized String text(Duration elapsed) {
    return (expected > 0
            ? "Applying: " + done + " of " + expected + " done"
            : "Planning: " + done + " read")
        + (failed > 0 ? ", " + failed + " failed" : "")
        + ", "
        + running.size()
        + " running, "
        + Wording.duration(elapsed)
        + (running.isEmpty() ? "" : "; longest: " + running.getFirst().address());
  }

  private void run() {
    LockSupport.parkNanos(DELAY.toNanos());
    if (interactive.getAsBoolean()) {
      while (refresh()) {
        LockSupport.parkNanos(INTERVAL.toNanos());
      }
    }
  }

  private synchronized boolean refresh() {
    Duration elapsed = Duration.ofNanos(System.nanoTime() - startedNanos);
    if (active && !closed && commands == 0 && elapsed.compareTo(DELAY) >= 0) {
      terminal.status(text(elapsed));
    }
    return !closed;
  }

  @Override
  public synchronized void close() {
    pause();
    closed = true;
  }
}
