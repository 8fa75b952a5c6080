package dev.loam.cli.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.storage.store.Blobs;
import dev.loam.storage.store.LockInfo;
import dev.loam.storage.store.Protection;
import dev.loam.storage.store.Shelf;
import dev.loam.storage.store.StateStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A remote store in memory, as one user's credentials see it. */
final class MemoryStore implements StateStore, Blobs {
  static final String STATE = "state";
  static final String LABEL = "label";

  /** What credentials may do with the journal's blobs. */
  enum Rights {
    ALL,
    NO_DELETE,
    READ,
    LIST,
    /** The backend has no place for a journal. */
    NO_PLACE
  }

  private final Map<String, byte[]> blobs;
  private final Rights rights;
  private final SimulatedDisk disk;
  boolean refusesState;
  boolean takesLabels;
  int journalWrites;
  Runnable beforeJournalWrite = () -> {};
  Consumer<String> beforeDelete = _ -> {};
  Runnable onUnlock = () -> {};
  Runnable afterStateWrite = () -> {};

  /** The disk's observer sees changes here too, and its lock keeps the two still together. */
  MemoryStore(Map<String, byte[]> blobs, Rights rights, SimulatedDisk disk) {
    this.blobs = blobs;
    this.rights = rights;
    this.disk = disk;
  }

  private void require(Rights least) {
    if (rights.compareTo(least) > 0) {
      throw new Refused("Cannot use the store", "It is not allowed.");
    }
  }

  @Override
  public byte[] get(String name) {
    require(Rights.READ);
    return blobs.get(name);
  }

  @Override
  public void put(String name, byte[] content) {
    require(Rights.NO_DELETE);
    beforeJournalWrite.run();
    disk.change(() -> {
      blobs.put(name, content);
      journalWrites++;
    });
  }

  @Override
  public void delete(String name) {
    require(Rights.ALL);
    beforeDelete.accept(name);
    disk.change(() -> blobs.remove(name));
  }

  @Override
  public List<String> list(String prefix) {
    return blobs.keySet().stream().filter(name -> name.startsWith(prefix)).toList();
  }

  @Override
  public String permissions(String prefix) {
    return "everything";
  }

  @Override
  public Shelf shelf() {
    return rights == Rights.NO_PLACE ? null : new Shelf(this, "journal/");
  }

  @Override
  public boolean isRemote() {
    return true;
  }

  @Override
  public String location() {
    return "the store";
  }

  @Override
  public Protection protection() {
    return Protection.NONE;
  }

  @Override
  public Path journal() {
    return Path.of("/project/.terraform/journal");
  }

  @Override
  public LockInfo tryLock(LockInfo mine) {
    return null;
  }

  @Override
  public void forceUnlock(String id) {
    throw new UnsupportedOperationException();
  }

  @Override
  public byte[] read() {
    return blobs.get(STATE);
  }

  @Override
  public boolean takesLabels() {
    return takesLabels;
  }

  @Override
  public String label() {
    return new String(blobs.getOrDefault(LABEL, new byte[0]), UTF_8);
  }

  @Override
  public void write(byte[] snapshot) {
    write(snapshot, "");
  }

  @Override
  public void write(byte[] snapshot, String label) {
    if (refusesState) {
      throw new DiagnosticException("Cannot use the store", "It is down.");
    }
    disk.change(() -> {
      blobs.put(STATE, snapshot);
      blobs.compute(LABEL, (_, _) -> label.isEmpty() ? null : label.getBytes(UTF_8));
    });
    afterStateWrite.run();
  }

  @Override
  public void close() {
    onUnlock.run();
  }
}
