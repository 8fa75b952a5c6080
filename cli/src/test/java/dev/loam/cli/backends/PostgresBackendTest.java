package dev.loam.cli.backends;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.cli.Sandbox;
import dev.loam.cli.TestTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PostgresBackendTest extends BackendContract {
  private int port;

  PostgresBackendTest() {
    super("pg");
  }

  @Override
  void startServer() throws Exception {
    Path programs;
    try (Stream<Path> versions = Files.list(TestTools.need("/usr/lib/postgresql"))) {
      programs = versions.sorted().toList().getLast().resolve("bin");
    }
    // PostgreSQL will not run as root.
    String user =
        System.getProperty("user.name").equals("root")
            ? "setpriv --reuid=nobody --regid=nogroup --clear-groups "
            : "";
    Files.setPosixFilePermissions(servers.folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    Files.writeString(servers.folder.resolve("password"), "p@ss word+");
    servers.run(
        "sh",
        "-c",
        user
            + programs
            + "/initdb --no-sync -E UTF8 -U team -A scram-sha-256 --pwfile=password data");
    servers.certify("IP:127.0.0.1");
    Files.setPosixFilePermissions(
        servers.folder.resolve("key.pem"), PosixFilePermissions.fromString("rw-r--r--"));
    servers.run(
        "sh",
        "-c",
        user
            + "install -m 600 key.pem data/server.key && "
            + user
            + "cp certificate.pem data/server.crt");
    servers.run(
        "sed",
        "-i",
        "1i hostssl template1 all all scram-sha-256 clientcert=verify-ca",
        "data/pg_hba.conf");
    port = TestTools.freePort();
    servers.launch(
        port,
        Map.of(),
        "sh",
        "-c",
        "exec "
            + user
            + programs
            + "/postgres -D data -F -l -c ssl_ca_file=server.crt -h 127.0.0.1 -k '' -p "
            + port);
    Servers.await(
        () -> Files.readString(servers.folder.resolve(port + ".log")).contains("ready to accept"));
  }

  @Override
  String settings() {
    return "conn_str = \"postgres://team:p%40ss%20word+@127.0.0.1:"
        + port
        + "/postgres?sslmode=disable\"\nschema_name = \"Team "
        + state
        + "\"";
  }

  @Test
  void eightAppliesTakeTurns() throws Exception {
    applyEightAtOnce();
  }

  @Test
  void anotherTableIsSharedWithOpenTofu() throws Exception {
    Sandbox sandbox =
        checkout(settings() + "\ntable_name = \"Other\"\nindex_name = \"other_names\"", THINGS);
    sandbox.loam("init");
    takeTurnsWithOpenTofu(sandbox);
    assertThat(ours().loam("plan").out()).contains("1 to add");
  }

  @Test
  void authoritiesCertificatesAndPasswordsComeFromTheGivenEnvironment() throws IOException {
    String certificate = servers.folder.resolve("certificate.pem").toString();
    Sandbox ours =
        checkout("", THINGS)
            .write("../home/.pgpass", "*:*:*:other:wrong\n127.0.0.1:*:*:team:p@ss word+\n");
    ours.environment.putAll(
        Map.of(
            "PGHOST",
            "127.0.0.1",
            "PGPORT",
            "" + port,
            "PGUSER",
            "team",
            "PGDATABASE",
            "postgres",
            "PG_SCHEMA_NAME",
            state));
    ours.loam("init");

    ours.environment.put("PGSSLMODE", "verify-full");
    assertThat(failure(ours, "plan")).contains("certificate is not trusted");
    ours.environment.put("SSL_CERT_FILE", certificate);
    ours.loam("plan");
    ours.environment.putAll(
        Map.of("PGSSLMODE", "require", "PGSSLROOTCERT", "/etc/ssl/certs/ca-certificates.crt"));
    assertThat(failure(ours, "plan")).contains("Only the authorities in sslrootcert");

    ours.environment.putAll(Map.of("PGSSLROOTCERT", certificate, "PGDATABASE", "template1"));
    assertThat(failure(ours, "plan")).contains("requires a valid client certificate");
    ours.environment.putAll(
        Map.of("PGSSLCERT", certificate, "PGSSLKEY", servers.folder.resolve("key.pem").toString()));
    ours.loam("plan");
  }

  @Test
  void pairsAndVariablesNameTheSameDatabase() throws IOException {
    ours().loam("apply", "-auto-approve");
    Sandbox other =
        checkout(
            "conn_str = \"host=127.0.0.1 user = team password='wrong one' sslmode=disable\"",
            THINGS);
    other.environment.putAll(
        Map.of("PGPORT", "" + port, "PGDATABASE", "postgres", "PG_SCHEMA_NAME", "Team " + state));
    assertThat(failure(other, "init"))
        .contains("password authentication failed")
        .doesNotContain("wrong one");
    other.loam(
        "init",
        "-backend-config=conn_str=host=127.0.0.1 user=team password=p@ss\\ word+ sslmode=disable");
    other.loam("plan", "-detailed-exitcode");
  }
}
