package dev.loam.cli.backends;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.cli.Sandbox;
import dev.loam.cli.TestTools;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ConsulBackendTest extends BackendContract {
  private int port;

  ConsulBackendTest() {
    super("consul");
  }

  @Override
  void startServer() throws Exception {
    port = TestTools.freePort();
    String options =
        "disable_update_check = true\nports { http = %d, server = %d, serf_lan = %d, serf_wan = -1, dns = -1, grpc = -1 }"
            .formatted(port, TestTools.freePort(), TestTools.freePort());
    servers.launch(
        port,
        Map.of(),
        TestTools.need("consul").resolve("bin/consul"),
        "agent",
        "-dev",
        "-bind=127.0.0.1",
        "-hcl",
        options);
    Servers.await(
        () -> Files.readString(servers.folder.resolve(port + ".log")).contains("Synced node info"));
  }

  @Override
  String settings() {
    return "address = \"127.0.0.1:" + port + "\"\npath = \"team/" + state + "\"";
  }

  @Test
  void largeAndCompressedStatesAreShared() throws Exception {
    TestTools.need("terraform");
    byte[] noise = new byte[600_000];
    new Random(1).nextBytes(noise);
    for (boolean gzip : List.of(false, true)) {
      state += gzip;
      Sandbox both =
          checkout(
              settings() + "\ngzip = " + gzip,
              THINGS
                  + "resource \"terraform_data\" \"big\" { triggers_replace ="
                  + " sensitive(file(\"noise\")) }");
      both.write("noise", Base64.getEncoder().encodeToString(noise)).loam("init");
      both.loam("apply", "-auto-approve");
      assertThat(terraform(both, "apply -auto-approve -var size=2", 0).out()).contains("1 added");
      both.loam("plan", "-detailed-exitcode", "-var", "size=2");
    }
  }
}
