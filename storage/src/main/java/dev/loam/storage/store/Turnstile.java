package dev.loam.storage.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.storage.disk.RealDisk;
import dev.loam.values.codec.Hashes;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes over a dead run's lock in a store that has no conditional write. Only runs of this user on
 * this machine can know that it is dead, and a file lock lets one of them through.
 */
final class Turnstile {
  /** A file lock does not keep out the process that holds it. */
  private static final Set<Path> PASSING = ConcurrentHashMap.newKeySet();

  private Turnstile() {}

  static @Nullable LockInfo takeOver(StateStore store, LockInfo dead, LockInfo mine) {
    byte[] id = dead.id().getBytes(UTF_8);
    // Not the temporary folder of the environment, which may differ from run to run.
    Path file = Path.of("/tmp", "loam-takeover-" + Hashes.sha256(id, id.length).substring(0, 32));
    if (!PASSING.add(file)) {
      return dead;
    }
    try (FileChannel channel =
        FileChannel.open(
            file,
            Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS),
            RealDisk.ownerOnly())) {
      if (channel.tryLock() == null) {
        return dead;
      }
      LockInfo holder = store.tryLock(mine);
      if (holder != null && holder.id().equals(dead.id())) {
        store.forceUnlock(dead.id());
        holder = store.tryLock(mine);
      }
      // Whoever locks a new file of this name finds that the dead run's lock is gone.
      if (holder == null || !holder.id().equals(dead.id())) {
        var _ = file.toFile().delete();
      }
      return holder;
    } catch (IOException noTurn) {
      return dead;
    } finally {
      PASSING.remove(file);
    }
  }
}
