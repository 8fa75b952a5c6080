package dev.loam.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.model.provider.Provisioner;
import dev.loam.model.run.Cancellation;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalExecTest {
  @TempDir Path folder;
  private final List<String> output = new CopyOnWriteArrayList<>();
  private final Cancellation cancellation = new Cancellation();

  private void run(String config) {
    Provisioner local =
        BuiltinProvisioners.create(folder, Map.of("PATH", "/usr/bin:/bin", "KEPT", "kept"))
            .byName()
            .get("local-exec");
    local.run(Fixtures.object(local.schema(), config), Value.NULL, output::add, cancellation);
  }

  @Test
  void passesOnEveryLineEvenFromAChildThatOutlastsTheCommand() throws IOException {
    Files.createDirectory(folder.resolve("inner"));
    run(
        "{command = \"cat; echo $KEPT $${PWD##*/} >&2; (sleep 0.1; echo é; sleep 0.1; printf end)"
            + " &\", working_dir = \"inner\"}");
    assertThat(output.getFirst()).startsWith("Executing: [\"/bin/sh\" \"-c\" \"cat;");
    assertThat(output).endsWith("kept inner", "é", "end");
  }

  @Test
  void givesAnInterpreterItsVariablesExactly() {
    run(
        "{command = \"a-b\", interpreter = [\"printenv\"], environment = {a-b = \"x y\", PATH ="
            + " \"/nowhere\", none = null}, quiet = true}");
    assertThat(output).containsExactly("local-exec: Executing: Suppressed by quiet=true", "x y");
  }

  @Test
  void explainsFailures() {
    assertThatThrownBy(() -> run("{command = \"echo why; exit 4\"}"))
        .hasMessageContainingAll("exit status 4", "why");
    assertThatThrownBy(() -> run("{command = \"\"}")).hasMessageContaining("must not be empty");
    assertThatThrownBy(() -> run("{command = \"a\", working_dir = \"gone\"}"))
        .hasMessageContaining("no folder");
    assertThatThrownBy(() -> run("{command = \"a\", interpreter = [\"gone\"]}"))
        .hasMessageContaining("no executable");
  }

  @Test
  void stopsTheCommandsChildrenButLeavesAFinishedCommandsDaemon() throws Exception {
    run("{command = \"sleep 60 >/dev/null 2>&1 & echo $!\"}");
    ProcessHandle daemon = ProcessHandle.of(Long.parseLong(output.getLast())).orElseThrow();
    var running =
        CompletableFuture.runAsync(
            () -> run("{command = \"(sleep 60 & echo $!); sleep 60\"}"),
            Thread::startVirtualThread);
    Fixtures.await(() -> output.size() == 4);
    cancellation.request();
    assertThatThrownBy(running::join).hasMessageContaining("interrupted");
    Fixtures.await(() -> Fixtures.hasEnded(Long.parseLong(output.getLast())));
    assertThat(Fixtures.hasEnded(daemon.pid())).isFalse();
    daemon.destroy();
  }
}
