package dev.loam.storage.pg;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.net.Urls;
import dev.loam.net.tls.Tls;
import dev.loam.storage.store.Blobs;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One connection. It is never opened a second time, because the lock lasts only as long as it does:
 * a run that has lost its lock cannot write.
 */
final class Database implements AutoCloseable {
  private static final String NOT_ALLOWED = "42501";

  private final ConnectionString address;
  private @Nullable Connection connection;

  Database(ConnectionString address) {
    this.address = address;
  }

  /** The first column of each row, if the statement gives rows. */
  synchronized <T> List<T> run(Class<T> type, String sql, Object... arguments) {
    try {
      if (connection == null) {
        connection = connect();
      }
      try (PreparedStatement statement = connection.prepareStatement(sql)) {
        for (int i = 0; i < arguments.length; i++) {
          statement.setObject(i + 1, arguments[i]);
        }
        List<T> values = new ArrayList<>();
        if (statement.execute()) {
          try (ResultSet rows = statement.getResultSet()) {
            while (rows.next()) {
              values.add(type.cast(rows.getObject(1)));
            }
          }
        }
        return values;
      }
    } catch (SQLException e) {
      String summary = "Cannot use the state database";
      String detail = address + ": " + e.getMessage();
      throw NOT_ALLOWED.equals(e.getSQLState())
          ? new Blobs.Refused(summary, detail)
          : new DiagnosticException(summary, detail);
    }
  }

  private Connection connect() throws SQLException {
    Properties properties = new Properties();
    properties.putAll(address.properties());
    String name = UUID.randomUUID().toString();
    if (address.tls() instanceof Tls tls) {
      PostgresTls.WAITING.put(name, tls);
      properties.setProperty("sslfactory", PostgresTls.class.getName());
      properties.setProperty("sslfactoryarg", name);
    }
    try {
      return requireNonNull(
          new org.postgresql.Driver()
              .connect(
                  "jdbc:postgresql://" + address.server() + "/" + Urls.escape(address.database()),
                  properties));
    } finally {
      PostgresTls.WAITING.remove(name);
    }
  }

  void execute(String sql, Object... arguments) {
    run(Object.class, sql, arguments);
  }

  boolean test(String sql, Object... arguments) {
    return run(Boolean.class, sql, arguments).equals(List.of(true));
  }

  boolean exists(String relation) {
    return test("SELECT to_regclass(?) IS NOT NULL", relation);
  }

  /** Runs statements with "IF NOT EXISTS", which is no guard against a run that does the same. */
  void define(List<String> statements) {
    execute("SELECT pg_advisory_xact_lock(hashtext('loam'), 0);" + String.join(";", statements));
  }

  @Override
  public synchronized void close() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      // The server ends the session, and its locks, once it notices.
    }
  }
}
