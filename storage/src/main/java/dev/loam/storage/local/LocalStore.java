package dev.loam.storage.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.model.state.Snapshot;
import dev.loam.storage.disk.Disk;
import dev.loam.storage.format.Envelope;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.format.StateReader;
import dev.loam.storage.store.LockInfo;
import dev.loam.storage.store.Protection;
import dev.loam.storage.store.StateStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A state file. The peers' lock is a POSIX lock on the file itself, which renaming over it or
 * closing a second descriptor would drop. So it is rewritten in place through one handle, after a
 * whole copy of the new content is durable beside it.
 */
public final class LocalStore implements StateStore {
  /**
   * Stands first in the file while it is rewritten, so that no tool takes a torn file for a state.
   */
  private static final byte TORN = '!';

  private final Disk disk;
  private final String name;
  private final Path input;
  private final Path output;
  private final Path pending;
  private final Path holder;
  private final Protection protection;
  private @Nullable Path backup;
  private Disk.@Nullable File file;
  private boolean locked;
  private boolean created;

  /** {@code name} is the output file as the user would name it. */
  public LocalStore(
      Disk disk,
      String name,
      Path input,
      Path output,
      @Nullable Path backup,
      Protection protection) {
    this.protection = protection;
    this.disk = disk;
    this.name = name;
    this.input = input;
    this.output = output;
    this.backup = backup;
    pending = beside(output, "", ".pending");
    holder = beside(output, ".", ".lock.info");
  }

  private static Path beside(Path file, String prefix, String suffix) {
    return file.resolveSibling(prefix + file.getFileName() + suffix);
  }

  @Override
  public String location() {
    return name;
  }

  @Override
  public Protection protection() {
    return protection;
  }

  @Override
  public Path journal() {
    return beside(output, "", ".journal");
  }

  @Override
  public boolean locksOutliveProcesses() {
    return false;
  }

  @Override
  public boolean writesElsewhere() {
    return !input.equals(output);
  }

  @Override
  public @Nullable LockInfo tryLock(LockInfo mine) {
    try {
      while (!locked) {
        Disk.File opened = handle();
        Object identity = disk.identity(output);
        boolean taken = opened.tryLock();
        // The last holder removes a file that it created and never wrote, so this may be a lock on
        // nothing.
        locked = taken && identity != null && identity.equals(disk.identity(output));
        if (!locked) {
          file = null;
          created = false;
          opened.close();
        }
        if (!taken) {
          return LockInfo.fromJson(disk.read(holder));
        }
      }
    } catch (IOException e) {
      throw failure("lock", e);
    }
    try (Disk.File info = disk.open(holder)) {
      info.truncate(0);
      info.write(0, mine.toJson());
    } catch (IOException e) {
      // The lock holds without its description, and a plan must work on a full disk.
    }
    return null;
  }

  @Override
  public void forceUnlock(String id) {
    throw new DiagnosticException(
        "A local state cannot be unlocked by force",
        "Its lock ends with the process that holds it, so that process is still running.");
  }

  private Disk.File handle() throws IOException {
    if (file == null) {
      created = disk.identity(output) == null;
      file = disk.open(output);
    }
    return file;
  }

  @Override
  public byte @Nullable [] read() {
    try {
      byte[] content = content(input);
      if (content == null || content.length == 0) {
        return content;
      }
      if (content[0] != TORN) {
        return withoutLostRoom(content);
      }
      byte[] whole = disk.read(beside(input, "", ".pending"));
      if (whole != null && locked && !writesElsewhere()) {
        try {
          overwrite(whole, content.length);
        } catch (IOException e) {
          // The whole copy serves until there is room.
        }
      }
      // Without the lock, the writer may just have finished.
      return whole == null ? content(input) : whole;
    } catch (IOException e) {
      throw failure("read", e);
    }
  }

  /** After a loss of power, room that a write had claimed but not synced may hold zeros. */
  private byte[] withoutLostRoom(byte[] content) throws IOException {
    int length = content.length;
    while (length > 0 && (content[length - 1] == 0 || content[length - 1] == ' ')) {
      length--;
    }
    return length < content.length && disk.identity(beside(input, "", ".pending")) != null
        ? Arrays.copyOf(content, length)
        : content;
  }

  private byte @Nullable [] content(Path path) throws IOException {
    if (file == null || !path.equals(output)) {
      return disk.read(path);
    }
    byte[] content = file.read();
    return created && content.length == 0 ? null : content;
  }

  @Override
  public void write(byte[] snapshot) {
    try {
      byte[] old = handle().read();
      if (backup != null
          && old.length > 0
          && old[0] != TORN
          && old[0] != 0
          && asBackup(withoutLostRoom(old), snapshot) instanceof byte[] copy) {
        disk.replace(backup, copy);
      }
      backup = null;
      disk.replace(pending, snapshot);
      overwrite(snapshot, old.length);
    } catch (IOException e) {
      throw failure("write", e);
    }
  }

  /** The old state under the present key, or null if nothing but the key changes. */
  private byte @Nullable [] asBackup(byte[] old, byte[] next) {
    if (!protection.wouldRenew(old)) {
      return old;
    }
    try {
      byte[] content = Envelope.isOne(old) ? protection.open(old, name) : old;
      Snapshot previous = StateReader.read(content);
      Snapshot following = StateReader.read(protection.open(next, name));
      return previous.serial() == following.serial() && previous.state().equals(following.state())
          ? null
          : protection.seal(content, previous);
    } catch (DiagnosticException | FormatException e) {
      // With -state-out, the file that is replaced may be anything.
      return Envelope.isOne(old) ? old : protection.seal(old, _ -> {});
    }
  }

  @Override
  public synchronized void betweenWrites(Runnable exit) {
    exit.run();
  }

  private synchronized void overwrite(byte[] snapshot, int oldLength) throws IOException {
    Disk.File state = handle();
    if (oldLength > 0 && snapshot.length > oldLength) {
      // Claims the room while the old state is still whole: blanks may follow a JSON document.
      state.write(oldLength, " ".repeat(snapshot.length - oldLength).getBytes(UTF_8));
    }
    state.write(0, new byte[] {TORN});
    state.sync();
    state.write(1, Arrays.copyOfRange(snapshot, 1, snapshot.length));
    state.truncate(snapshot.length);
    state.sync();
    state.write(0, new byte[] {snapshot[0]});
    state.sync();
    created = false;
    disk.delete(pending);
  }

  @Override
  public @Nullable String usableBackup() {
    try {
      byte[] content = disk.read(beside(input, "", ".backup"));
      // Without its key, an encrypted backup has to count as one that holds resources.
      return content != null
              && (Envelope.isOne(content) || !StateReader.read(content).state().objects().isEmpty())
          ? beside(writesElsewhere() ? input : Path.of(name), "", ".backup").toString()
          : null;
    } catch (IOException | FormatException e) {
      return null;
    }
  }

  @Override
  public void close() {
    try (Disk.File closing = file) {
      file = null;
      if (locked) {
        disk.delete(holder);
      }
      if (closing != null && created && closing.read().length == 0) {
        disk.delete(output);
      }
      locked = false;
    } catch (IOException e) {
      throw failure("unlock", e);
    }
  }

  private DiagnosticException failure(String verb, IOException cause) {
    return new DiagnosticException(
        "Cannot " + verb + " the state", name + ": " + FileErrors.reason(cause) + ".");
  }
}
