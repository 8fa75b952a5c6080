package dev.loam.storage.journal;

import static java.util.Objects.requireNonNullElse;

import dev.loam.model.address.ObjectAddress;
import dev.loam.model.state.Attempt;
import dev.loam.model.state.Edit;
import dev.loam.model.state.Intent;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a series of journal entries adds up to. */
public final class Progress {
  /** An edit, with the number of the result that made it. */
  private record Numbered(Edit edit, int result) {}

  /** A create that ended with an object at {@code address}, which an import may have chosen. */
  private record Fruit(Attempt attempt, ObjectAddress address, int result) {}

  private final Set<String> digests = new HashSet<>();
  private final Map<ObjectAddress, Numbered> edits = new TreeMap<>();
  private final Map<String, Attempt> open = new LinkedHashMap<>();
  private final Map<String, Fruit> fruits = new LinkedHashMap<>();
  private final Set<String> settled = new HashSet<>();
  private Entry.Header header = new Entry.Header("", "", "", List.of());
  private Entry.@Nullable Outputs outputs;
  private int operations;
  private int results;
  private int saved;
  private @Nullable String ending;
  private List<Entry> entries = List.of();

  /** Of a journal that was read. */
  public static Progress of(List<Entry> entries) {
    Progress progress = new Progress();
    entries.forEach(progress::add);
    progress.entries = entries;
    return progress;
  }

  /** Those given to {@link #of}. */
  public List<Entry> entries() {
    return entries;
  }

  public synchronized void add(Entry entry) {
    switch (entry) {
      case Entry.Header first -> {
        header = first;
        digests.add(first.digest());
      }
      case Entry.Saving saving -> {
        digests.add(saving.digest());
        ending = saving.last() ? saving.digest() : ending;
      }
      case Entry.Saved snapshot -> saved = snapshot.results();
      case Entry.Outputs changed -> outputs = changed;
      case Entry.Attempted(Attempt attempt) -> {
        if (attempt.intent().kind() == Intent.Kind.CREATE || attempt.isAction()) {
          open.put(attempt.id(), attempt);
        }
      }
      case Entry.Result result -> {
        results++;
        result.edits().forEach(edit -> edits.put(edit.address(), new Numbered(edit, results)));
        if (result.settled() instanceof String id) {
          settle(id, result.edits());
        }
      }
    }
  }

  private void settle(String id, List<Edit> made) {
    settled.add(id);
    operations += made.isEmpty() ? 0 : 1;
    if (open.remove(id) instanceof Attempt attempt && !made.isEmpty()) {
      fruits.put(id, new Fruit(attempt, made.getLast().address(), results));
    }
  }

  public synchronized Entry.Header header() {
    return header;
  }

  public synchronized int operations() {
    return operations;
  }

  public synchronized int results() {
    return results;
  }

  /** Whether the snapshot with this digest already holds all that the run did. */
  public synchronized boolean endedIn(String digest) {
    return digest.equals(ending);
  }

  public synchronized boolean hasEdits() {
    return !edits.isEmpty() || outputs != null;
  }

  /** Whether the edits were made for the snapshot with this digest. */
  public synchronized boolean fits(String digest) {
    return digests.contains(digest);
  }

  /** Those that no snapshot is known to have held, by address. */
  public synchronized List<Edit> unsavedEdits() {
    return edits.values().stream()
        .filter(each -> each.result() > saved)
        .map(Numbered::edit)
        .toList();
  }

  public synchronized State appliedTo(State base) {
    Map<ObjectAddress, StoredObject> objects = new HashMap<>(base.objects());
    edits.forEach((address, each) -> objects.compute(address, (_, _) -> each.edit().object()));
    return outputs == null
        ? base.withObjects(objects)
        : State.of(objects, outputs.outputs(), requireNonNullElse(outputs.checks(), base.checks()));
  }

  /** The creates and actions with no result. */
  public synchronized List<Attempt> open() {
    return List.copyOf(open.values());
  }

  /** The creates that finished, never reached a snapshot, and whose object is not among these. */
  public synchronized List<Attempt> missingFrom(Holdings holdings) {
    return fruits.values().stream().flatMap(fruit -> missing(fruit, holdings).stream()).toList();
  }

  private Optional<Attempt> missing(Fruit fruit, Holdings holdings) {
    return fruit.result() > saved
            && edits.get(fruit.address()) instanceof Numbered last
            && last.edit().object() instanceof StoredObject object
            && !holdings.include(fruit.address(), object)
        ? Optional.of(fruit.attempt().created(Holdings.shownId(object)))
        : Optional.empty();
  }

  /**
   * An attempt from elsewhere, with what this journal knows of it; or nothing, if that settles it.
   * This must be the file of the run's own folder: there a start is durable before its call.
   */
  public synchronized Optional<Attempt> testify(Attempt attempt, Holdings holdings) {
    if (fruits.get(attempt.id()) instanceof Fruit fruit) {
      return missing(fruit, holdings);
    }
    if (open.get(attempt.id()) instanceof Attempt own && attempt.stage() == Attempt.Stage.QUEUED) {
      return own.stage() == Attempt.Stage.QUEUED && own.id().startsWith(header.run() + "-")
          ? Optional.empty()
          : Optional.of(own);
    }
    return settled.contains(attempt.id()) ? Optional.empty() : Optional.of(attempt);
  }

  /** The same edits and finished creates in other entries, for a journal that replaces this one. */
  public synchronized List<Entry> condensed() {
    List<Entry> condensed = new ArrayList<>();
    Map<ObjectAddress, Numbered> rest = new TreeMap<>(edits);
    for (Fruit fruit : fruits.values()) {
      if (fruit.result() > saved && rest.remove(fruit.address()) instanceof Numbered last) {
        condensed.add(new Entry.Attempted(fruit.attempt()));
        condensed.add(new Entry.Result(List.of(last.edit()), fruit.attempt().id()));
      }
    }
    condensed.add(new Entry.Result(rest.values().stream().map(Numbered::edit).toList(), null));
    if (outputs != null) {
      condensed.add(outputs);
    }
    return condensed;
  }
}
