package dev.loam.storage.journal;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.storage.store.Blobs;
import dev.loam.storage.store.Overlap;
import dev.loam.storage.store.Shelf;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The journal that travels with a remote state, as blobs named {@code GENERATION-RANDOM-NUMBER}. It
 * is the newest generation that has a head, which makes replacing and removing it atomic. What a
 * user must know who may list and not read is in the names.
 */
public final class SharedJournal {
  private static final Pattern NAME = Pattern.compile("\\d{10}-[0-9a-f]{8}-(\\d{10}|empty)");
  private static final String HEAD = "-0000000000";

  /** The head of a generation that says that there is no journal. */
  private static final String EMPTY = "-empty";

  private static final String ABSORBED = "absorbed-";

  private final Shelf shelf;
  private final NavigableSet<String> names = new ConcurrentSkipListSet<>();
  private final Set<String> absorbed = new HashSet<>();

  private boolean evidence;

  public SharedJournal(Shelf shelf) {
    this.shelf = shelf;
  }

  /** Finds out what is there. Call this before anything else. */
  public void list() {
    names.clear();
    for (String full : shelf.blobs().list(shelf.prefix())) {
      String name = full.substring(shelf.prefix().length());
      if (NAME.matcher(name).matches()) {
        names.add(name);
      } else if (name.startsWith(ABSORBED)) {
        absorbed.add(name.substring(ABSORBED.length()));
      }
      evidence |= name.equals(Shelf.EVIDENCE);
    }
  }

  /** Whether the listing showed evidence beside the journal. */
  public boolean hasEvidence() {
    return evidence;
  }

  public boolean exists() {
    return !heads().isEmpty() && heads().getLast().endsWith(HEAD);
  }

  /** Whether there are blobs that are no part of the journal. */
  public boolean hasLeftOvers() {
    return !leftOvers().isEmpty();
  }

  /** The journal's bytes, or null if there is none. They end where a blob has not arrived. */
  public byte @Nullable [] read() {
    if (!exists()) {
      return null;
    }
    String stem = stem(heads().getLast());
    Map<String, byte[]> parts = new ConcurrentHashMap<>();
    Overlap.forEach(
        names.stream().filter(name -> name.startsWith(stem)).toList(),
        name -> {
          if (shelf.blobs().get(shelf.prefix() + name) instanceof byte[] part) {
            parts.put(name, part);
          }
        });
    ByteArrayOutputStream journal = new ByteArrayOutputStream();
    for (int number = 0; parts.get(part(stem, number)) instanceof byte[] part; number++) {
      journal.writeBytes(part);
    }
    // A run that was just ending has removed it.
    return journal.size() == 0 ? null : journal.toByteArray();
  }

  /** Starts a generation, which replaces the journal when it is first flushed. */
  public Shipment begin() {
    String stem = nextStem();
    return new Shipment(shelf.largest(), (number, bytes) -> put(part(stem, number), bytes));
  }

  /** Replaces the journal all at once. */
  public void rewrite(byte[] lines) {
    Shipment generation = begin();
    generation.flush(generation.append(lines));
  }

  /** Ends the journal. Where deleting is not allowed, an empty generation supersedes it. */
  public void remove() {
    try {
      deleteAll();
    } catch (Blobs.Refused e) {
      put(nextStem() + EMPTY, new byte[0]);
    }
  }

  /** Ends the journal without writing anything, or fails. */
  public void deleteAll() {
    if (exists()) {
      deleteInOrder(List.copyOf(names));
    }
  }

  /** Tries it on a name that is not in use. */
  public boolean mayDelete() {
    try {
      shelf.blobs().delete(shelf.prefix() + "probe");
      return true;
    } catch (DiagnosticException e) {
      return false;
    }
  }

  /** Deletes the blobs that are no part of the journal. */
  public void sweep() {
    deleteInOrder(leftOvers());
  }

  /** Heads go oldest first, so that none comes to be the newest again, and then the rest. */
  private void deleteInOrder(List<String> doomed) {
    List<String> heads = heads().stream().filter(doomed::contains).toList();
    heads.stream().limit(Math.max(0, heads.size() - 1)).forEach(this::delete);
    List<String> rest =
        doomed.stream()
            .filter(names::contains)
            .sorted(Comparator.comparing(name -> !heads.contains(name)))
            .toList();
    shelf.blobs().deleteAll(rest.stream().map(name -> shelf.prefix() + name).toList());
    rest.forEach(names::remove);
  }

  /** Whether the journal of this run, which its folder may still have, has been dealt with. */
  public boolean isAbsorbed(String run) {
    return absorbed.contains(run);
  }

  /** Says so for good, since that folder may come back at any time. */
  public void markAbsorbed(String run) {
    if (!isAbsorbed(run)) {
      shelf.blobs().put(shelf.prefix() + ABSORBED + run, new byte[0]);
      absorbed.add(run);
    }
  }

  /** Keeps a journal for people to read, and says under which name. loam never uses it again. */
  public String keep(String label, byte[] lines) {
    String stem = shelf.prefix() + "kept-" + label;
    for (int start = 0; start < lines.length; start += shelf.largest()) {
      int end = Math.min(lines.length, start + shelf.largest());
      shelf.blobs().put(part(stem, start), Arrays.copyOfRange(lines, start, end));
    }
    return stem + "-*";
  }

  private List<String> leftOvers() {
    String spared = exists() ? stem(heads().getLast()) : "none";
    return names.stream().filter(name -> !name.startsWith(spared)).toList();
  }

  private List<String> heads() {
    return names.stream().filter(name -> name.endsWith(HEAD) || name.endsWith(EMPTY)).toList();
  }

  private void put(String name, byte[] content) {
    shelf.blobs().put(shelf.prefix() + name, content);
    names.add(name);
  }

  private void delete(String name) {
    shelf.blobs().delete(shelf.prefix() + name);
    names.remove(name);
  }

  private String nextStem() {
    return digits(names.isEmpty() ? 1 : Long.parseLong(names.last().substring(0, 10)) + 1)
        + "-"
        + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
  }

  private static String stem(String name) {
    return name.substring(0, name.lastIndexOf('-'));
  }

  private static String part(String stem, int number) {
    return stem + "-" + digits(number);
  }

  private static String digits(long number) {
    return Long.toString(10_000_000_000L + number).substring(1);
  }
}
