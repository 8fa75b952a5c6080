package dev.loam.storage.journal;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.storage.store.Blobs;
import dev.loam.storage.store.Shelf;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The copy of a journal that travels with a remote state. Stores cannot append, so it is a series
 * of blobs named {@code GENERATION-RUN-NUMBER}. The journal is the newest generation that has a
 * blob numbered 0, which makes replacing and removing it atomic.
 */
public final class SharedJournal {
  private static final Pattern NAME = Pattern.compile("(\\d{10})-[0-9a-f]{8}-\\d{10}");
  private static final String HEAD = "-0000000000";
  private static final int CALLS_AT_ONCE = 8;

  private final Shelf shelf;
  private final NavigableSet<String> names = new ConcurrentSkipListSet<>();
  private final ReentrantLock sending = new ReentrantLock();
  private final ByteArrayOutputStream waiting = new ByteArrayOutputStream();
  private long appended;
  private long sent;
  private String generation = "";
  private int next;
  private @Nullable DiagnosticException failure;

  public SharedJournal(Shelf shelf) {
    this.shelf = shelf;
  }

  /** The journal's bytes, or null if there is none. Call this before writing. */
  public byte @Nullable [] read() {
    names.clear();
    shelf.blobs().list(shelf.prefix()).stream()
        .map(name -> name.substring(shelf.prefix().length()))
        .filter(NAME.asMatchPredicate())
        .forEach(names::add);
    List<String> heads = heads();
    if (heads.isEmpty()) {
      return null;
    }
    String stem = heads.getLast().substring(0, heads.getLast().length() - HEAD.length());
    Map<String, byte[]> parts = new ConcurrentSkipListMap<>();
    forEach(
        names.stream().filter(name -> name.startsWith(stem)).toList(),
        name -> {
          if (shelf.blobs().get(shelf.prefix() + name) instanceof byte[] part) {
            parts.put(name, part);
          }
        });
    ByteArrayOutputStream journal = new ByteArrayOutputStream();
    parts.values().forEach(journal::writeBytes);
    // A run that was just ending has removed it.
    return parts.containsKey(heads.getLast()) ? journal.toByteArray() : null;
  }

  /** Starts a generation, which replaces the journal when it is first flushed. */
  public synchronized void begin(byte[] opening) {
    generation =
        String.format(
            Locale.ROOT,
            "%010d-%08x",
            names.isEmpty() ? 1 : Long.parseLong(names.last().substring(0, 10)) + 1,
            ThreadLocalRandom.current().nextInt());
    next = 0;
    failure = null;
    waiting.reset();
    append(opening);
  }

  /** Says what to give {@link #flush}. */
  public synchronized long append(byte[] lines) {
    waiting.writeBytes(lines);
    return ++appended;
  }

  /** Whether the store has anything of the current generation. */
  public boolean hasStarted() {
    return names.contains(generation + HEAD);
  }

  /** Sends all that waits as one blob, unless another thread has already sent this far. */
  public void flush(long position) {
    sending.lock();
    try {
      if (sent >= position) {
        return;
      }
      if (failure != null) {
        throw failure;
      }
      byte[] batch;
      long last;
      synchronized (this) {
        batch = waiting.toByteArray();
        last = appended;
        waiting.reset();
      }
      int parts = Math.ceilDiv(batch.length, shelf.largest());
      // The first part goes last, since it may be the head.
      for (int part = parts - 1; part >= 0; part--) {
        String name = String.format(Locale.ROOT, "%s-%010d", generation, next + part);
        int start = part * shelf.largest();
        int end = start + Math.min(shelf.largest(), batch.length - start);
        shelf.blobs().put(shelf.prefix() + name, Arrays.copyOfRange(batch, start, end));
        names.add(name);
      }
      next += parts;
      sent = last;
    } catch (DiagnosticException e) {
      failure = e;
      throw e;
    } finally {
      sending.unlock();
    }
  }

  /** Replaces the journal all at once. */
  public void rewrite(byte[] lines) {
    begin(lines);
    flush(append(new byte[0]));
    try {
      removeAllBut(generation);
    } catch (Blobs.Refused e) {
      // Older generations are never read.
    }
  }

  /** Removes the journal or, where deleting is not allowed, replaces it by {@code blank}. */
  public void remove(Supplier<byte[]> blank) {
    try {
      removeAllBut("none");
    } catch (Blobs.Refused e) {
      rewrite(blank.get());
    }
  }

  /** Keeps a journal for people to read. loam never uses it again. */
  public void keep(String label, byte[] lines) {
    for (int start = 0; start < lines.length; start += shelf.largest()) {
      shelf
          .blobs()
          .put(
              String.format(Locale.ROOT, "%skept-%s-%010d", shelf.prefix(), label, start),
              Arrays.copyOfRange(lines, start, Math.min(lines.length, start + shelf.largest())));
    }
  }

  private void removeAllBut(String spared) {
    Consumer<String> delete =
        name -> {
          if (!name.startsWith(spared)) {
            shelf.blobs().delete(shelf.prefix() + name);
            names.remove(name);
          }
        };
    heads().forEach(delete);
    forEach(List.copyOf(names), delete);
  }

  private List<String> heads() {
    return names.stream().filter(name -> name.endsWith(HEAD)).toList();
  }

  private static void forEach(List<String> names, Consumer<String> call) {
    Queue<String> left = new ConcurrentLinkedQueue<>(names);
    AtomicReference<@Nullable RuntimeException> failed = new AtomicReference<>();
    // Closing waits without interrupting, which would close a client's connection under it.
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < Math.min(CALLS_AT_ONCE, names.size()); i++) {
        threads.execute(() -> {
          try {
            while (failed.get() == null && left.poll() instanceof String name) {
              call.accept(name);
            }
          } catch (RuntimeException e) {
            failed.set(e);
          }
        });
      }
    }
    if (failed.get() instanceof RuntimeException e) {
      throw e;
    }
  }
}
