package dev.loam.storage.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.storage.store.Blobs;
import dev.loam.storage.store.Shelf;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import org.junit.jupiter.api.Test;

class SharedJournalTest {
  /** Remembers what a reader would have found after each write and deletion. */
  private static final class Store implements Blobs {
    final Map<String, byte[]> blobs = new ConcurrentSkipListMap<>();
    final Set<String> seen = new LinkedHashSet<>();
    boolean refusesDeletes;

    @Override
    public byte[] get(String name) {
      return blobs.get(name);
    }

    @Override
    public synchronized void put(String name, byte[] content) {
      blobs.put(name, content);
      look();
    }

    @Override
    public synchronized void delete(String name) {
      if (refusesDeletes) {
        throw new Refused("Cannot delete", "It is not allowed.");
      }
      blobs.remove(name);
      look();
    }

    @Override
    public List<String> list(String prefix) {
      return List.copyOf(blobs.keySet());
    }

    @Override
    public String permissions(String prefix) {
      return "everything";
    }

    SharedJournal journal() {
      SharedJournal journal = new SharedJournal(new Shelf(this, "state/", 4));
      journal.list();
      return journal;
    }

    private void look() {
      byte[] found = journal().read();
      seen.add(found == null ? "nothing" : new String(found, UTF_8));
    }
  }

  private final Store store = new Store();
  private final SharedJournal journal = store.journal();

  @Test
  void replacingAndRemovingAreAtomic() {
    journal.rewrite("the first journal".getBytes(UTF_8));
    Shipment second = journal.begin();
    second.flush(second.append("the second journal".getBytes(UTF_8)));
    second.flush(second.append("!".getBytes(UTF_8)));
    journal.remove();
    journal.sweep();
    assertThat(store.seen)
        .containsExactly(
            "nothing", "the first journal", "the second journal", "the second journal!");
    assertThat(store.blobs).isEmpty();
  }

  @Test
  void waitingEntriesShareAWrite() {
    Shipment generation = journal.begin();
    generation.append("a".getBytes(UTF_8));
    long first = generation.append("b".getBytes(UTF_8));
    long second = generation.append("c".getBytes(UTF_8));
    assertThat(store.blobs).isEmpty();
    generation.flush(first);
    generation.flush(second);
    assertThat(store.seen).containsExactly("abc");
  }

  @Test
  void whatCannotBeDeletedIsSuperseded() {
    store.refusesDeletes = true;
    journal.rewrite("edits".getBytes(UTF_8));
    journal.remove();
    assertThat(store.journal().exists()).isFalse();
    assertThat(store.journal().hasLeftOvers()).isTrue();
  }

  @Test
  void aBlobThatOvertookAnotherDoesNotCount() {
    journal.rewrite("aaaabbbbcccc".getBytes(UTF_8));
    store.blobs.keySet().removeIf(name -> name.endsWith("0001"));
    assertThat(store.journal().read()).asString(UTF_8).isEqualTo("aaaa");
  }
}
