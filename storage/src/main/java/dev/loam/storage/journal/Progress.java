package dev.loam.storage.journal;

import static java.util.Objects.requireNonNullElse;

import dev.loam.model.address.ObjectAddress;
import dev.loam.model.state.Edit;
import dev.loam.model.state.Intent;
import dev.loam.model.state.OutputValue;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a series of journal entries adds up to. */
public final class Progress {
  private final Set<String> digests = new HashSet<>();
  private final Map<ObjectAddress, Edit> edits = new HashMap<>();
  private final Map<ObjectAddress, Deque<Entry.Intended>> openCreates = new TreeMap<>();
  private final Map<ObjectAddress, Intent> finishedCreates = new TreeMap<>();
  private @Nullable NameMap<OutputValue> outputs;
  private String lineage = "";
  private int operations;
  private int results;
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
      case Entry.Header header -> {
        lineage = header.lineage();
        digests.add(header.digest());
      }
      case Entry.Saving saving -> {
        digests.add(saving.digest());
        ending = saving.last() ? saving.digest() : ending;
      }
      case Entry.Outputs changed -> outputs = changed.outputs();
      case Entry.Intended intended -> {
        if (intended.intent().kind() == Intent.Kind.CREATE) {
          openCreates
              .computeIfAbsent(intended.intent().address(), _ -> new ArrayDeque<>(1))
              .add(intended);
        }
      }
      case Entry.Result result -> {
        results++;
        result.edits().forEach(edit -> edits.put(edit.address(), edit));
        if (result.settled() instanceof Intent settled) {
          settle(settled, !result.edits().isEmpty());
        }
      }
    }
  }

  /**
   * A create that succeeds ends the record of earlier tries too. One that is refused says nothing
   * about them.
   */
  private void settle(Intent intent, boolean happened) {
    operations += happened ? 1 : 0;
    if (intent.kind() != Intent.Kind.CREATE) {
      return;
    }
    if (happened) {
      finishedCreates.put(intent.address(), intent);
    }
    openCreates.computeIfPresent(
        intent.address(),
        (_, tries) -> {
          tries.removeIf(each -> happened || each.intent().equals(intent));
          return tries.isEmpty() ? null : tries;
        });
  }

  public synchronized String lineage() {
    return lineage;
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

  public synchronized Collection<Edit> edits() {
    return List.copyOf(edits.values());
  }

  public synchronized State appliedTo(State base) {
    Map<ObjectAddress, StoredObject> objects = new HashMap<>(base.objects());
    edits.values().forEach(edit -> objects.compute(edit.address(), (_, _) -> edit.object()));
    return State.of(objects, requireNonNullElse(outputs, base.outputs()), base.checks());
  }

  /**
   * The creates with no result, apart from those whose object has since turned up in {@code state}.
   */
  public synchronized List<Entry.Intended> unfinished(State state) {
    return openCreates.values().stream()
        .map(Deque::getLast)
        .flatMap(each -> each.given(state).stream())
        .toList();
  }

  /** The creates that finished, and whose object {@code state} does not have. */
  public synchronized List<Entry.Intended> missingFrom(State state) {
    return finishedCreates.values().stream()
        .filter(intent ->
            edits.get(intent.address()) instanceof Edit edit
                && edit.object() instanceof StoredObject object
                && !(state.objects().get(intent.address()) instanceof StoredObject stored
                    && stored.attributes().equals(object.attributes())))
        .map(intent -> new Entry.Intended(intent, state.objects().containsKey(intent.address())))
        .toList();
  }
}
