package dev.loam.storage.pg;

import dev.loam.model.schema.ObjectSchema;
import dev.loam.net.ServiceSettings;
import dev.loam.storage.remote.RemoteStore;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.BackendType;
import dev.loam.storage.store.Shelf;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The {@code pg} backend: a row for each workspace, in one table. */
public final class PostgresBackend implements Backend {
  /** The {@code pg} backend block. */
  public static final class Kind implements BackendType {
    /** The server and the database, without any credential. */
    public static String database(ServiceSettings settings) {
      return ConnectionString.of(settings).toString();
    }

    @Override
    public ObjectSchema schema() {
      return new SettingsSchema()
          .secrets("conn_str")
          .texts("schema_name", "table_name", "index_name")
          .of(Type.BOOL, "skip_schema_creation", "skip_table_creation", "skip_index_creation")
          .build();
    }

    @Override
    public List<String> additions() {
      return List.of("table_name", "index_name");
    }

    @Override
    public Backend configure(Value settings, Context context) {
      return new PostgresBackend(context, context.settings("the pg backend", settings));
    }
  }

  private static final String USUAL_TABLE = "states";

  private final BackendType.Context context;
  private final ServiceSettings settings;
  private final ConnectionString address;
  private final String schemaName;
  private final String tableName;
  private final String schema;
  private final String table;

  private PostgresBackend(BackendType.Context context, ServiceSettings settings) {
    this.context = context;
    this.settings = settings;
    address = ConnectionString.of(settings);
    schemaName = settings.textOr("terraform_remote_state", "schema_name", "PG_SCHEMA_NAME");
    tableName = settings.textOr(USUAL_TABLE, "table_name", "PG_TABLE_NAME");
    schema = quote(schemaName);
    table = schema + "." + quote(tableName);
    try (Database database = new Database(address)) {
      if (!database.exists(table)) {
        database.define(definitions(database));
      }
    }
  }

  private static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private List<String> definitions(Database database) {
    List<String> statements = new ArrayList<>();
    // Even with "IF NOT EXISTS", creating a schema takes a right that many roles lack.
    if (mayCreate("schema") && !database.test("SELECT to_regnamespace(?) IS NOT NULL", schema)) {
      statements.add("CREATE SCHEMA IF NOT EXISTS " + schema);
    }
    if (mayCreate("table")) {
      // Row ids are lock numbers, so all schemas draw them from one sequence.
      if (!database.exists("public.global_states_id_seq")) {
        statements.add("CREATE SEQUENCE IF NOT EXISTS public.global_states_id_seq AS bigint");
      }
      statements.add(
          "CREATE TABLE IF NOT EXISTS "
              + table
              + " (id bigint PRIMARY KEY DEFAULT nextval('public.global_states_id_seq'),"
              + " name text UNIQUE, data text)");
    }
    if (mayCreate("index")) {
      statements.add(
          "CREATE UNIQUE INDEX IF NOT EXISTS "
              + quote(settings.textOr("states_by_name", "index_name", "PG_INDEX_NAME"))
              + " ON "
              + table
              + " (name)");
    }
    return statements;
  }

  private boolean mayCreate(String kind) {
    String name = "skip_" + kind + "_creation";
    return !settings.flag(name, "PG_" + name.toUpperCase(Locale.ROOT));
  }

  @Override
  public List<String> workspaces() {
    try (Database database = new Database(address)) {
      return RemoteStore.workspaces(
          database
              .run(String.class, "SELECT name FROM " + table + " WHERE name IS NOT NULL")
              .stream());
    }
  }

  @Override
  public void createWorkspace(String name) {
    try (PostgresStore store = open(name)) {
      store.create();
    }
  }

  @Override
  public void deleteWorkspace(String name) {
    try (PostgresStore store = open(name)) {
      store.delete();
    }
  }

  @Override
  public PostgresStore open(String workspace) {
    Database database = new Database(address);
    boolean usual = tableName.equals(USUAL_TABLE);
    return new PostgresStore(
        context,
        address
            + ", schema "
            + schemaName
            + (usual ? "" : ", table " + tableName)
            + ", workspace "
            + workspace,
        database,
        schemaName + "\0" + tableName,
        table,
        workspace,
        // A schema's tables share one for journals. No workspace's name starts with a slash.
        new Shelf(
            new JournalTable(database, schema + ".loam_journal", mayCreate("table")),
            (usual ? "" : "/" + tableName + "/") + workspace + "/"));
  }
}
