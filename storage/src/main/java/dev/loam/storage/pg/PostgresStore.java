package dev.loam.storage.pg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.storage.remote.RemoteStore;
import dev.loam.storage.store.BackendType;
import dev.loam.storage.store.LockInfo;
import dev.loam.storage.store.Shelf;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One workspace's row. Its lock is the advisory lock on the row's id. */
final class PostgresStore extends RemoteStore {
  private final Database database;
  private final String table;
  private final String workspace;
  private final Shelf shelf;
  private boolean locked;

  /**
   * What Terraform and OpenTofu hold instead, for a whole run, when the run began without a row.
   */
  private final List<Long> creationLocks;

  PostgresStore(
      BackendType.Context context,
      String location,
      Database database,
      String creationLock,
      String table,
      String workspace,
      Shelf shelf) {
    super(context, "", location);
    this.database = database;
    this.table = table;
    this.workspace = workspace;
    this.shelf = shelf;
    creationLocks = List.of(-1L, -fnv(creationLock));
  }

  /** FNV-1, in 32 bits. */
  private static long fnv(String text) {
    int hash = 0x811c9dc5;
    for (byte next : text.getBytes(UTF_8)) {
      hash = (hash * 0x01000193) ^ (next & 0xff);
    }
    return Integer.toUnsignedLong(hash);
  }

  @Override
  public Shelf shelf() {
    return shelf;
  }

  @Override
  public boolean locksOutliveProcesses() {
    return false;
  }

  @Override
  public @Nullable LockInfo tryLock(LockInfo mine) {
    try {
      // Shared, so that runs of loam on other workspaces are not held up.
      for (long number : creationLocks) {
        if (!database.test("SELECT pg_try_advisory_lock_shared(?)", number)) {
          return holder(number);
        }
      }
      String select = "SELECT id::bigint FROM " + table + " WHERE name = ?";
      List<Long> ids = database.run(Long.class, select, workspace);
      while (ids.isEmpty()) {
        create();
        ids = database.run(Long.class, select, workspace);
      }
      locked = database.test("SELECT pg_try_advisory_lock(?)", ids.getFirst());
      return locked ? null : holder(ids.getFirst());
    } finally {
      creationLocks.forEach(
          number -> database.execute("SELECT pg_advisory_unlock_shared(?)", number));
    }
  }

  private LockInfo holder(long number) {
    List<String> sessions =
        database.run(
            String.class,
            """
            SELECT concat(pid, E'\\n', backend_start, E'\\n', concat_ws(', ', nullif(application_name, ''), 'role ' || usename, host(client_addr)))
            FROM pg_locks JOIN pg_stat_activity USING (pid)
            WHERE locktype = 'advisory' AND granted AND objsubid = 1 AND datname = current_database()
              AND (classid::bigint << 32 | objid::bigint) = ?
            """,
            number);
    if (sessions.isEmpty()) {
      return LockInfo.ANONYMOUS;
    }
    String[] parts = sessions.getFirst().split("\n", 3);
    return new LockInfo("server process " + parts[0], "unknown", "", parts[2], "", parts[1], "");
  }

  /** The lock lasts as long as the connection, which is never opened again. */
  @Override
  public boolean isStillLocked() {
    return locked && database.test("SELECT true");
  }

  @Override
  public void forceUnlock(String id) {
    throw new DiagnosticException(
        "A state in PostgreSQL cannot be unlocked by force",
        "Its lock ends with the connection that holds it. If that run is stuck, end it, or have an"
            + " administrator call pg_terminate_backend.");
  }

  @Override
  public byte @Nullable [] read() {
    List<String> rows =
        database.run(
            String.class,
            "SELECT data FROM " + table + " WHERE name = ? AND data IS NOT NULL",
            workspace);
    return rows.isEmpty() ? null : rows.getFirst().getBytes(UTF_8);
  }

  @Override
  public void write(byte[] snapshot) {
    insert(snapshot, "UPDATE SET data = excluded.data");
  }

  void create() {
    insert(emptyState(protection()), "NOTHING");
  }

  private void insert(byte[] snapshot, String otherwise) {
    database.execute(
        "INSERT INTO " + table + " (name, data) VALUES (?, ?) ON CONFLICT (name) DO " + otherwise,
        workspace,
        new String(snapshot, UTF_8));
  }

  void delete() {
    database.execute("DELETE FROM " + table + " WHERE name = ?", workspace);
    shelf.empty();
  }

  @Override
  public void close() {
    try (database) {
      // The server frees a closed connection's locks only a moment later.
      if (locked) {
        database.execute("SELECT pg_advisory_unlock_all()");
      }
    } catch (DiagnosticException e) {
      // The connection is gone, and the lock with it.
    }
  }
}
