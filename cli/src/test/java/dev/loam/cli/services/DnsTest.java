package dev.loam.cli.services;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.cli.Sandbox;
import dev.loam.cli.TestTools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real dns provider against a real BIND server on loopback, with signed updates. */
class DnsTest {
  private static final String KEY =
      Base64.getEncoder().encodeToString("a key that only this test knows!".getBytes(UTF_8));
  private static final String CONFIGURATION =
      """
      variable "port" { type = number }
      variable "addresses" { type = set(string) }
      variable "key" {
        type      = string
        sensitive = true
      }
      provider "dns" {
        update {
          server        = "127.0.0.1"
          port          = var.port
          key_name      = "loam."
          key_algorithm = "hmac-sha256"
          key_secret    = var.key
        }
      }
      resource "dns_a_record_set" "www" {
        zone      = "example.test."
        name      = "www"
        addresses = var.addresses
        ttl       = 300
      }
      """;

  private Sandbox sandbox;
  private Process server;
  private int port;

  @BeforeEach
  void startServer(@TempDir Path temporary) throws Exception {
    TestTools.need("providers");
    TestTools.need("/usr/bin/dig");
    Path named = TestTools.need("/usr/sbin/named");
    port = TestTools.freePort();
    sandbox =
        new Sandbox(temporary)
            .write("main.tf", CONFIGURATION)
            .write(
                "bind/zone",
                "$TTL 60\n@ SOA ns hostmaster 1 60 60 60 60\n@ NS ns\nns A 127.0.0.1\n");
    sandbox.write(
        "bind/named.conf",
        """
        options {
          directory "%s"; pid-file none; session-keyfile none;
          listen-on port %d { 127.0.0.1; }; listen-on-v6 { none; };
          recursion no; notify no; dnssec-validation no;
        };
        controls { };
        key "loam." { algorithm hmac-sha256; secret "%s"; };
        zone "example.test" { type primary; file "zone"; allow-update { key "loam."; }; };
        """
            .formatted(sandbox.folder.resolve("bind"), port, KEY));
    server =
        sandbox
            .process(
                named.toString(),
                "-g",
                "-4",
                "-n",
                "1",
                "-c",
                sandbox.folder.resolve("bind/named.conf").toString())
            .redirectErrorStream(true)
            .redirectOutput(temporary.resolve("named.log").toFile())
            .start();
    for (int tries = 0; !query("ns").equals(List.of("127.0.0.1")); tries++) {
      assertThat(server.isAlive() && tries < 200)
          .as(Files.readString(temporary.resolve("named.log")))
          .isTrue();
      Thread.sleep(100);
    }
    sandbox.environment.putAll(Map.of("TF_VAR_port", String.valueOf(port), "TF_VAR_key", KEY));
    sandbox.loam("init");
  }

  @AfterEach
  void stopServer() throws InterruptedException {
    if (server != null) {
      server.destroyForcibly().waitFor();
    }
  }

  private List<String> query(String name) throws Exception {
    return sandbox
        .shell(
            "dig +short +tries=1 +time=2 @127.0.0.1 -p " + port + " " + name + ".example.test A",
            "")
        .out()
        .lines()
        .sorted()
        .toList();
  }

  @Test
  void aRecordIsCreatedChangedAndDestroyed() throws Exception {
    assertThat(query("www")).isEmpty();
    assertThat(sandbox.loam("apply", "-auto-approve", "-var=addresses=[\"192.0.2.1\"]").folded())
        .contains("1 added")
        .doesNotContain(KEY);
    assertThat(query("www")).containsExactly("192.0.2.1");

    String changed = "-var=addresses=[\"192.0.2.2\", \"192.0.2.3\"]";
    assertThat(sandbox.loam("apply", "-auto-approve", changed).folded())
        .contains("0 added, 1 changed, 0 destroyed");
    assertThat(query("www")).containsExactly("192.0.2.2", "192.0.2.3");

    assertThat(sandbox.loam("plan", "-detailed-exitcode", changed).folded())
        .contains("No changes.");
    assertThat(query("www")).containsExactly("192.0.2.2", "192.0.2.3");

    assertThat(sandbox.loam("destroy", "-auto-approve", changed).folded()).contains("1 destroyed");
    assertThat(query("www")).isEmpty();
  }
}
