package dev.loam.storage.session;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.state.Adoptions;
import dev.loam.model.state.Attempt;
import dev.loam.model.state.Edit;
import dev.loam.model.state.Intent;
import dev.loam.model.state.Recorder;
import dev.loam.model.state.State;
import dev.loam.storage.journal.Entry;
import dev.loam.storage.journal.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Journals one apply. */
final class Recording implements Recorder {
  /** An attempt's id, and where the journal has it if it was recorded ahead. */
  private record Noted(String id, LiveJournal.@Nullable Position queuedAt) {}

  private final String run;
  private final State base;
  private final List<Attempt> earlier;
  private final Function<List<Entry>, LiveJournal> opener;
  private final Checkpoints.Saver saver;
  private final Consumer<Intent> gate;
  private final Duration interval;
  private final Progress progress = new Progress();
  private final Lookahead lookahead = new Lookahead();
  private final Map<Lookahead.Key, Noted> noted = new HashMap<>();
  private final Set<ObjectAddress> unjournaled = new ConcurrentSkipListSet<>();
  private final Map<List<Object>, String> actions = new HashMap<>();
  private @Nullable LiveJournal journal;
  private @Nullable Checkpoints checkpoints;
  private int attempts;
  private boolean whollyShared;

  /** {@code earlier} is what other runs left unsettled. */
  Recording(
      String run,
      State base,
      List<Attempt> earlier,
      Function<List<Entry>, LiveJournal> opener,
      Checkpoints.Saver saver,
      Consumer<Intent> gate,
      Duration interval) {
    this.gate = gate;
    this.run = run;
    this.base = base;
    this.earlier = earlier;
    this.opener = opener;
    this.saver = saver;
    this.interval = interval;
  }

  String run() {
    return run;
  }

  private LiveJournal journal() {
    return requireNonNull(journal);
  }

  @Override
  public void begin(State prior, List<ObjectAddress> imported) {
    List<Entry> opening = new ArrayList<>(earlier.stream().map(Entry.Attempted::new).toList());
    List<Edit> edits = new ArrayList<>();
    base.objects().keySet().stream()
        .filter(address -> !prior.objects().containsKey(address))
        .forEach(address -> edits.add(new Edit(address, null)));
    prior
        .objects()
        .forEach((address, object) -> {
          if (!object.equals(base.objects().get(address))) {
            edits.add(new Edit(address, object));
          }
        });
    opening.add(new Entry.Result(edits, null));
    Adoptions.match(earlier, prior, imported)
        .forEach((address, attempt) ->
            opening.add(
                new Entry.Result(
                    List.of(new Edit(address, prior.objects().get(address))), attempt.id())));
    opening.forEach(progress::add);
    journal = opener.apply(opening);
    checkpoints =
        new Checkpoints(
            journal,
            progress,
            base,
            saver,
            interval,
            this::snapshot,
            () -> withdraw(Lookahead.QUICK));
  }

  @Override
  public synchronized void expect(Supplier<List<Intent>> upcoming) {
    lookahead.expect(upcoming);
  }

  @Override
  public void intend(Intent intent) {
    Lookahead.Key key = new Lookahead.Key(intent);
    requireNonNull(checkpoints).beforeCall(lookahead.inBurst());
    journal().reserve();
    try {
      Noted own = note(intent);
      LiveJournal.Position start =
          append(
              List.of(
                  new Entry.Attempted(new Attempt(own.id(), intent, Attempt.Stage.STARTED, null))));
      // The store needs only to know that the call may come. The folder knows whether it did.
      journal().sync(start);
      journal().send(requireNonNullElse(own.queuedAt(), start));
      gate.accept(intent);
    } catch (DiagnosticException e) {
      abandon(List.of(key));
      throw e;
    }
    lookahead.called(key);
  }

  /** Gives the intent its id, and records ahead whichever others are due. */
  private synchronized Noted note(Intent intent) {
    Lookahead.Key key = new Lookahead.Key(intent);
    lookahead.take(key);
    Noted own = noted.computeIfAbsent(key, _ -> new Noted(nextId(), null));
    List<Intent> ahead = journal().goesToStore() ? lookahead.after(key) : List.of();
    if (!ahead.isEmpty()) {
      List<Attempt> group = new ArrayList<>();
      // Another thread may send the group before this one has its start in the journal.
      if (own.queuedAt() == null) {
        group.add(new Attempt(own.id(), intent, Attempt.Stage.QUEUED, null));
      }
      ahead.forEach(next -> group.add(new Attempt(nextId(), next, Attempt.Stage.QUEUED, null)));
      // Noted first, so that they are withdrawn even if only the store gets them.
      group.forEach(
          each -> noted.put(new Lookahead.Key(each.intent()), new Noted(each.id(), null)));
      LiveJournal.Position position =
          append(group.stream().<Entry>map(Entry.Attempted::new).toList());
      group.forEach(
          each -> noted.put(new Lookahead.Key(each.intent()), new Noted(each.id(), position)));
    }
    return requireNonNull(noted.get(key));
  }

  @Override
  public void owe(List<Intent> due) {
    durably(due, Attempt.Stage.DUE);
  }

  @Override
  public void invoke(Intent action) {
    durably(List.of(action), Attempt.Stage.STARTED);
    gate.accept(action);
  }

  private void durably(List<Intent> intents, Attempt.Stage stage) {
    requireNonNull(checkpoints).beforeCall(false);
    journal().reserve();
    LiveJournal.Position position =
        append(
            intents.stream()
                .<Entry>map(
                    action -> new Entry.Attempted(new Attempt(idOf(action), action, stage, null)))
                .toList());
    journal().sync(position);
    journal().send(position);
  }

  private synchronized String idOf(Intent action) {
    return actions.computeIfAbsent(List.of(action.address(), action.arguments()), _ -> nextId());
  }

  @Override
  public synchronized void settle(Intent action, boolean ran) {
    if (actions.remove(List.of(action.address(), action.arguments())) instanceof String id) {
      settleAll(
          Stream.concat(
                  Stream.of(id),
                  earlier.stream()
                      .filter(attempt -> ran && action.repeats(attempt.intent()))
                      .map(Attempt::id))
              .toList());
    }
  }

  private String nextId() {
    return run + "-" + ++attempts;
  }

  private LiveJournal.Position append(List<Entry> entries) {
    byte[] lines = journal().lines(entries);
    synchronized (this) {
      LiveJournal.Position position = journal().append(lines);
      entries.forEach(progress::add);
      return position;
    }
  }

  @Override
  public void record(List<Edit> edits, @Nullable Intent settled) {
    Entry entry = new Entry.Result(edits, settled == null ? null : finished(settled));
    try {
      append(List.of(entry));
    } catch (DiagnosticException e) {
      synchronized (this) {
        edits.forEach(edit -> unjournaled.add(edit.address()));
        progress.add(entry);
      }
      throw e;
    }
    requireNonNull(checkpoints).afterResult();
  }

  private synchronized String finished(Intent intent) {
    Lookahead.Key key = new Lookahead.Key(intent);
    lookahead.finished(key);
    return requireNonNull(noted.remove(key)).id();
  }

  private synchronized void withdraw(Duration waited) {
    abandon(lookahead.withdraw(waited));
  }

  /** Settles attempts whose calls were never made. */
  private synchronized void abandon(List<Lookahead.Key> keys) {
    settleAll(keys.stream().map(noted::remove).filter(Objects::nonNull).map(Noted::id).toList());
  }

  private void settleAll(List<String> ids) {
    List<Entry> results = ids.stream().<Entry>map(id -> new Entry.Result(List.of(), id)).toList();
    try {
      if (!results.isEmpty()) {
        append(results);
      }
    } catch (DiagnosticException e) {
      // The run's end rewrites the journal from what is in memory.
      results.forEach(progress::add);
    }
  }

  /** Replaying a journal with a gap over a snapshot without one would undo what the gap hides. */
  private synchronized Checkpoints.@Nullable Moment snapshot() {
    return unjournaled.isEmpty()
        ? new Checkpoints.Moment(progress.appliedTo(base), progress.results())
        : null;
  }

  /** Ends the work, and says whether a label could end the journal in the store. */
  boolean stop() {
    requireNonNull(checkpoints).stop();
    withdraw(Duration.ZERO);
    return journal().isShared() && progress.open().isEmpty();
  }

  /**
   * After {@link #stop}, stores the final state, and returns the attempts that still have no
   * result. The next command must know that state for this run's own. A label tells it so, or else
   * the journal goes first.
   */
  List<Attempt> finish(State state, boolean labelled) {
    saver.save(
        state,
        labelled ? run : "",
        digest -> {
          journal()
              .conclude(
                  List.of(
                      new Entry.Outputs(state.outputs(), state.checks()),
                      new Entry.Saving(digest, true)));
          if (!labelled) {
            journal().awaitConclusion();
          }
        });
    whollyShared = journal().awaitConclusion();
    return progress.open();
  }

  List<String> openIds() {
    return progress.open().stream().map(Attempt::id).toList();
  }

  boolean isWhollyShared() {
    return whollyShared;
  }

  /** The objects whose results the journal could not take. */
  Set<ObjectAddress> unjournaled() {
    return unjournaled;
  }

  void close() {
    if (checkpoints != null) {
      checkpoints.stop();
      withdraw(Duration.ZERO);
      journal().close();
    }
  }
}
