package dev.loam.storage.gcs;

import dev.loam.net.ServiceSettings;
import dev.loam.storage.remote.RemoteStore;
import dev.loam.storage.store.BackendType;
import dev.loam.storage.store.LockInfo;
import dev.loam.storage.store.Shelf;
import org.jspecify.annotations.Nullable;

/** One state in a bucket. Its lock is an object beside it, whose generation is the lock's ID. */
final class GcsStore extends RemoteStore {
  record Lock(LockInfo info, String generation) {}

  static final String EXTENSION = ".tfstate";

  private final GcsBucket bucket;
  private final String name;
  private final String lockName;
  private @Nullable String held;

  GcsStore(BackendType.Context context, ServiceSettings settings, GcsBucket bucket, String stem) {
    super(context, bucket.server(), "gs://" + settings.required("bucket") + "/" + stem + EXTENSION);
    this.bucket = bucket;
    name = stem + EXTENSION;
    lockName = stem + ".tflock";
  }

  @Override
  public Shelf shelf() {
    return new Shelf(bucket, name + Shelf.SUFFIX);
  }

  @Override
  public @Nullable LockInfo tryLock(LockInfo mine) {
    while (true) {
      held = bucket.create(lockName, false, mine.toJson());
      if (held != null) {
        return null;
      }
      Lock lock = bucket.lock(lockName);
      if (lock != null && lock.info().id().equals(mine.id())) {
        held = lock.generation();
        return null;
      }
      if (lock != null) {
        return lock.info().withId(lock.generation());
      }
    }
  }

  @Override
  public @Nullable LockInfo takeOver(LockInfo dead, LockInfo mine) {
    held = bucket.replace(lockName, dead.id(), false, mine.toJson());
    return held == null ? tryLock(mine) : null;
  }

  @Override
  public boolean isStillLocked() {
    return bucket.lock(lockName) instanceof Lock lock && lock.generation().equals(held);
  }

  @Override
  public void forceUnlock(String id) {
    Lock lock = bucket.lock(lockName);
    requireHolder(lock == null ? null : lock.info().withId(lock.generation()), id);
    bucket.delete(lockName, id);
  }

  @Override
  public byte @Nullable [] read() {
    return bucket.get(name);
  }

  @Override
  public void write(byte[] snapshot) {
    bucket.put(name, snapshot);
  }

  @Override
  public void close() {
    String generation = held;
    held = null;
    if (generation != null) {
      bucket.delete(lockName, generation);
    }
  }
}
