package dev.loam.storage.s3;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.cloud.aws.Endpoints;
import dev.loam.cloud.aws.Service;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.net.ServiceSettings;
import dev.loam.storage.remote.RemoteStore;
import dev.loam.storage.store.BackendType;
import dev.loam.storage.store.Blobs;
import dev.loam.storage.store.Fence;
import dev.loam.storage.store.LockInfo;
import dev.loam.storage.store.Shelf;
import dev.loam.values.codec.Hashes;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One state in a bucket. Its lock is an object beside it, an item in a table, both or neither. */
final class S3Store extends RemoteStore {
  private static final int DIGEST_TRIES = 5;

  /** How long after it was read the lock file may be deleted without another look. */
  private static final Duration FRESH = Duration.ofMillis(250);

  private final ServiceSettings settings;
  private final StateBucket bucket;
  private final @Nullable LockTable table;
  private final String key;
  private final String item;
  private final @Nullable String lockFile;
  private @Nullable String held;
  private volatile String label = "";
  private volatile @Nullable Long confirmed;

  S3Store(
      BackendType.Context context,
      ServiceSettings settings,
      StateBucket bucket,
      @Nullable LockTable table,
      String key) {
    super(
        context,
        requireNonNullElse(Endpoints.given(settings, Service.S3), ""),
        "s3://" + bucket.name() + "/" + key);
    this.settings = settings;
    this.bucket = bucket;
    this.table = table;
    this.key = key;
    item = bucket.name() + "/" + key;
    lockFile = settings.flag("use_lockfile") ? key + ".tflock" : null;
  }

  @Override
  public Shelf shelf() {
    return new Shelf(bucket, key + Shelf.SUFFIX);
  }

  @Override
  public boolean hasLock() {
    return lockFile != null || table != null;
  }

  @Override
  public @Nullable LockInfo tryLock(LockInfo mine) {
    return lock(mine, null);
  }

  @Override
  public @Nullable LockInfo takeOver(LockInfo dead, LockInfo mine) {
    try {
      return lock(mine, dead.id());
    } catch (UnsupportedOperationException e) {
      return super.takeOver(dead, mine);
    }
  }

  /** The run with the id {@code dead} may hold either half of a double lock, or both. */
  private @Nullable LockInfo lock(LockInfo mine, @Nullable String dead) {
    LockInfo holder =
        lockFile == null ? null : take(mine, () -> lockFile(mine, dead), this::fileHolder);
    if (holder != null) {
      return holder;
    }
    held = mine.id();
    holder =
        table == null ? null : take(mine, () -> table.lock(item, mine, dead), this::tableHolder);
    if (holder != null) {
      close();
    }
    return holder;
  }

  private boolean lockFile(LockInfo mine, @Nullable String dead) {
    String file = requireNonNull(lockFile);
    Map<String, String> tags = settings.mapping("lock_tags");
    return (dead != null
            && bucket.swap(
                file, json -> LockInfo.fromJson(json).id().equals(dead), mine.toJson(), tags))
        || bucket.create(file, mine.toJson(), tags);
  }

  private @Nullable LockInfo fileHolder() {
    byte[] json = lockFile == null ? null : bucket.get(lockFile);
    return json == null ? null : LockInfo.fromJson(json);
  }

  private @Nullable LockInfo tableHolder() {
    return table == null ? null : table.holder(item);
  }

  @Override
  public void forceUnlock(String id) {
    // Half of a double lock may be another run's, which is about to give it back.
    if (!release(id)) {
      LockInfo holder = fileHolder();
      requireHolder(holder == null ? tableHolder() : holder, id);
      release("");
    }
  }

  /** Removes whichever locks have this id, and says whether there was one. */
  private boolean release(String id) {
    boolean found = false;
    try {
      if (table != null
          && table.holder(item) instanceof LockInfo holder
          && holder.id().equals(id)) {
        table.delete(item);
        found = true;
      }
    } finally {
      // A table that is missing or forbidden must not leave the file behind.
      if (lockFile != null && (isConfirmed() || holdsFile(id))) {
        confirmed = null;
        bucket.delete(lockFile);
        found = true;
      }
    }
    return found;
  }

  private boolean holdsFile(String id) {
    return fileHolder() instanceof LockInfo holder && holder.id().equals(id);
  }

  private boolean isConfirmed() {
    return confirmed instanceof Long time && System.nanoTime() - time < FRESH.toNanos();
  }

  @Override
  public void prepareToClose() {
    try {
      confirmed = held != null && holdsFile(held) ? System.nanoTime() : null;
    } catch (DiagnosticException e) {
      // Closing looks again, and reports it.
    }
  }

  @Override
  public byte @Nullable [] read() {
    for (int tries = 1; ; tries++) {
      StateBucket.Labelled state = bucket.fetch(key);
      byte[] content = state == null ? null : state.content().array();
      label = state == null ? "" : state.label();
      String expected = expectedDigest();
      String found = content == null ? "" : digest(content);
      if (expected == null || expected.equals(found)) {
        return content;
      }
      if (tries == DIGEST_TRIES) {
        throw new DiagnosticException(
            "The state is not the one last written",
            "%s %s, and the lock table expects the digest %s. If you replaced or removed the state on purpose, delete the item \"%s-md5\" from the table."
                .formatted(
                    location(),
                    content == null ? "does not exist" : "has the digest " + found,
                    expected,
                    item));
      }
      LockSupport.parkNanos(Duration.ofMillis(200L * tries).toNanos());
    }
  }

  /** Someone who may read the bucket but not the table can still read the state. */
  private @Nullable String expectedDigest() {
    try {
      return table == null ? null : table.digest(item);
    } catch (DiagnosticException e) {
      settings
          .surroundings()
          .log()
          .debug(() -> "The state's digest is not checked: " + e.getMessage());
      return null;
    }
  }

  private static String digest(byte[] content) {
    return HexFormat.of().formatHex(Hashes.md5(content));
  }

  @Override
  public boolean isStillLocked() {
    return !hasLock()
        || (held != null && holder() instanceof LockInfo holder && holder.id().equals(held));
  }

  private @Nullable LockInfo holder() {
    return lockFile != null ? fileHolder() : tableHolder();
  }

  @Override
  public @Nullable Fence fence() {
    return hasLock() ? new Conditions() : null;
  }

  private final class Conditions implements Fence {
    @Override
    public @Nullable LockInfo holder() {
      return S3Store.this.holder();
    }

    @Override
    public boolean works() {
      try {
        bucket.list(shelf().prefix());
        return bucket.honoursConditions(shelf().prefix() + "probe");
      } catch (Blobs.Refused e) {
        return false;
      }
    }

    /**
     * The lock is looked at after the state that is to be replaced, which a later holder's write
     * would change.
     */
    @Override
    public boolean write(byte[] snapshot) {
      Map<String, String> tags = settings.mapping("state_tags");
      for (int tries = 0; tries < DIGEST_TRIES && isStillLocked(); tries++) {
        if (table != null) {
          table.forgetDigest(item);
        }
        if (bucket.swap(key, _ -> isStillLocked(), snapshot, tags)
            || (isStillLocked() && bucket.create(key, snapshot, tags))) {
          if (table != null && isStillLocked()) {
            table.recordDigest(item, digest(snapshot));
          }
          return true;
        }
        LockSupport.parkNanos(FRESH.toNanos());
      }
      return false;
    }
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public boolean takesLabels() {
    return true;
  }

  @Override
  public void write(byte[] snapshot) {
    write(snapshot, "");
  }

  @Override
  public void write(byte[] snapshot, String label) {
    // Every tool takes a state without a digest, and none one with a stale digest.
    if (table != null) {
      table.forgetDigest(item);
    }
    bucket.put(key, snapshot, settings.mapping("state_tags"), label);
    if (table != null) {
      table.recordDigest(item, digest(snapshot));
    }
  }

  void delete() {
    if (table != null) {
      table.forgetDigest(item);
    }
    bucket.delete(key);
    shelf().empty();
  }

  @Override
  public void close() {
    String id = held;
    held = null;
    if (id != null) {
      release(id);
    }
  }
}
