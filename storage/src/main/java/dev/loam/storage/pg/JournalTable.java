package dev.loam.storage.pg;

import dev.loam.storage.store.Blobs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table beside {@code states} that holds journals. It is created by the first write. */
final class JournalTable implements Blobs {
  private final Database database;
  private final String table;
  private final boolean mayCreate;
  private volatile boolean exists;

  JournalTable(Database database, String table, boolean mayCreate) {
    this.database = database;
    this.table = table;
    this.mayCreate = mayCreate;
  }

  @Override
  public byte @Nullable [] get(String name) {
    List<byte[]> rows =
        database.run(byte[].class, "SELECT data FROM " + table + " WHERE name = ?", name);
    return rows.isEmpty() ? null : rows.getFirst();
  }

  @Override
  public void put(String name, byte[] content) {
    if (!exists && !mayCreate) {
      throw new Blobs.Refused(
          "No table for the journal",
          table + " does not exist, and \"skip_table_creation\" is set.");
    }
    if (!exists) {
      database.define(
          List.of(
              "CREATE TABLE IF NOT EXISTS "
                  + table
                  + " (name text PRIMARY KEY, data bytea NOT NULL)"));
      exists = true;
    }
    database.execute(
        "INSERT INTO " + table + " VALUES (?, ?) ON CONFLICT (name) DO NOTHING", name, content);
  }

  /** Updating would take one more privilege. */
  @Override
  public void overwrite(String name, byte[] content) {
    delete(name);
    put(name, content);
  }

  @Override
  public String permissions(String prefix) {
    return "SELECT, INSERT and DELETE on the table "
        + table
        + " (name text PRIMARY KEY, data bytea NOT NULL)";
  }

  @Override
  public void delete(String name) {
    database.execute("DELETE FROM " + table + " WHERE name = ?", name);
  }

  @Override
  public List<String> list(String prefix) {
    exists = database.exists(table);
    return exists
        ? database.run(
            String.class, "SELECT name FROM " + table + " WHERE strpos(name, ?) = 1", prefix)
        : List.of();
  }
}
