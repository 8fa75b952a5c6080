package dev.loam.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.process.Child;
import dev.loam.model.process.Program;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.plugins.ProviderProcesses.Executable;
import dev.loam.plugins.ProviderProcesses.Settings;
import dev.loam.values.Value;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SupervisionTest {
  @TempDir Path folder;

  /**
   * Stands in for loam: it starts a child, prints the ids of the child and its own child, and
   * waits.
   */
  static final class Parent {
    private Parent() {}

    public static void main(String[] arguments) throws Exception {
      Path scratch = Path.of(arguments[0]);
      Child child =
          Program.of(List.of("/bin/sh", "-c", "sleep 60 & echo $$ $!; wait"), scratch, Map.of())
              .removing(scratch)
              .startMerged();
      System.out.println(
          new BufferedReader(new InputStreamReader(child.output(), UTF_8)).readLine());
      child.process().waitFor();
    }
  }

  @Test
  void aChildHasItsOwnSessionAndDiesWithAKilledParent() throws Exception {
    Path scratch = Files.createDirectory(folder.resolve("scratch"));
    Process parent =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-cp",
                System.getProperty("java.class.path"),
                Parent.class.getName(),
                scratch.toString())
            .start();
    String[] ids = parent.inputReader(UTF_8).readLine().split(" ");
    String session = Files.readString(Path.of("/proc", ids[0], "stat")).split(" ")[5];
    parent.destroyForcibly();
    assertThat(session).isEqualTo(ids[0]);
    Fixtures.await(() ->
        Fixtures.hasEnded(Long.parseLong(ids[0]))
            && Fixtures.hasEnded(Long.parseLong(ids[1]))
            && !Files.exists(scratch));
  }

  private ProviderProcesses running(String script) throws IOException {
    Path file = Files.writeString(folder.resolve("provider"), "#!/bin/sh\n" + script);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    return new ProviderProcesses(
        new Settings(
            folder,
            Map.of(),
            null,
            Log.OFF,
            Log.OFF,
            new Secrets(),
            (_, _, _, _) -> null,
            new SharedSchemas()),
        _ -> new Executable(file, "1.2.3"));
  }

  private void assertRefused(String script, String... parts) throws IOException {
    try (ProviderProcesses providers = running(script)) {
      assertThatThrownBy(() ->
              providers
                  .start(ProviderSource.implied("odd", ProviderSource.TERRAFORM_REGISTRY))
                  .configure(Value.NULL))
          .isExactlyInstanceOf(DiagnosticException.class)
          .hasMessageContaining("hashicorp/odd 1.2.3")
          .hasMessageContainingAll(parts);
    }
  }

  @Test
  void explainsAProviderThatCannotBeUsed() throws IOException {
    assertRefused("echo \"1|4|unix|$PLUGIN_UNIX_SOCKET_DIR/s|netrpc\"; sleep 60", "protocol 4");
    assertRefused("echo \"1|5|unix|$PWD/s|grpc|\"; sleep 60", "outside the private folder");
    assertRefused(
        "echo usage; echo no such library >&2; exit 9",
        "no handshake",
        "status 9",
        "usage",
        "no such library");
  }

  @Test
  void closingEndsAProviderThatNeverAnswers() throws Exception {
    Path pid = folder.resolve("pid");
    try (ProviderProcesses providers = running("echo $$ >draft; mv draft pid; exec sleep 60")) {
      providers.warm(ProviderSource.implied("odd", ProviderSource.TERRAFORM_REGISTRY));
      Fixtures.await(() -> Files.exists(pid));
    }
    Fixtures.await(() -> Fixtures.hasEnded(Long.parseLong(Files.readString(pid).strip())));
  }
}
