package dev.loam.model.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.model.run.Cancellation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramTest {
  @TempDir Path folder;
  private final Cancellation cancellation = new Cancellation();

  private Program shell(String script) {
    return Program.of(List.of("sh", "-c", script), folder, Map.of("WORD", "given"));
  }

  @Test
  void itHasOnlyTheEnvironmentAndTheFolderThatItIsGiven() throws IOException {
    Path tool = Files.createDirectory(folder.resolve("bin")).resolve("tool");
    Files.writeString(tool, "#!/bin/sh\necho \"$HOME|$PWD\"").toFile().setExecutable(true);
    Map<String, String> environment = Map.of("PATH", tool.getParent().toString());
    assertThat(Program.of(List.of("tool"), folder, environment).run(cancellation).orThrow())
        .asString(UTF_8)
        .isEqualTo("|" + folder.toRealPath() + "\n");
    assertThatThrownBy(() -> Program.of(List.of("sh"), folder, environment).run(cancellation))
        .hasMessage("there is no executable \"sh\" on the PATH");
  }

  @Test
  void aLargeRequestNeverBlocks() throws IOException {
    byte[] request = new byte[1 << 20];
    assertThat(shell("cat").run(cancellation, _ -> request).orThrow()).isEqualTo(request);
    assertThat(shell("true").run(cancellation, _ -> request).orThrow()).isEmpty();
  }

  @Test
  void aFailureQuotesErrorsButNoSecret() {
    assertThatThrownBy(() -> shell("echo key; echo $WORD >&2; exit 3").run(cancellation).orThrow())
        .hasMessage("sh ended with status 3:\n  given");
    assertThatThrownBy(() -> Program.of(List.of("sh"), folder, Map.of("A", "key\0")).start())
        .hasMessageContaining("NUL")
        .hasMessageNotContaining("key");
  }

  @Test
  void messagesReachTheUser() throws IOException {
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    Program program =
        shell("echo hello >&2; echo key").talkingTo(new UserStreams.Relayed(messages));
    assertThat(program.run(cancellation).orThrow()).asString(UTF_8).isEqualTo("key\n");
    assertThat(messages.toString(UTF_8)).isEqualTo("hello\n");
  }

  @Test
  void aLimitOrARequestToStopEndsIt() throws IOException {
    assertThat(shell("sleep 60").within(Duration.ZERO).run(cancellation).failure())
        .startsWith("gave no answer");
    Program.Request stop =
        _ -> {
          cancellation.request();
          return new byte[0];
        };
    assertThat(shell("sleep 60").run(cancellation, stop).failure()).isEqualTo("was interrupted");
  }
}
