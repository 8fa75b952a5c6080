package dev.loam.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.cli.context.Host;
import dev.loam.cli.context.Keyboard;
import dev.loam.testprovider.FakeMirror;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A working folder with a home, a provider mirror and an environment of its own. */
public final class Sandbox {
  static {
    // Commands run here without Main.
    CarrierKeeper.start();
  }

  public record Result(int status, String out, String err) {
    /** Both streams, without colours or box drawing, and with white space folded. */
    public String folded() {
      return (out + " " + err).replaceAll("\u001b\\[[0-9;]*m|│", "").replaceAll("\\s+", " ");
    }

    public Result expect(int expected) {
      assertThat(status).as("exit status, after:%n%s%s", out, err).isEqualTo(expected);
      assertThat(out + err).doesNotContain("\n\tat dev.loam", "Internal error");
      return this;
    }
  }

  private final Path base;
  public final Path folder;
  public final Map<String, String> environment = new HashMap<>();

  public Sandbox(Path temporary) throws IOException {
    base = temporary.toRealPath();
    folder = Files.createDirectories(base.resolve("work"));
    FakeMirror.install(base.resolve("mirror"));
    Path settings =
        Files.writeString(
            base.resolve("cli.tfrc"),
            Stream.of(base.resolve("mirror"), TestTools.MIRROR)
                .filter(Files::exists)
                .map(mirror -> "  filesystem_mirror { path = \"" + mirror + "\" }\n")
                .collect(
                    Collectors.joining(
                        "", "disable_checkpoint = true\nprovider_installation {\n", "}\n")));
    environment.putAll(
        Map.of(
            "HOME",
            Files.createDirectories(base.resolve("home")).toString(),
            "TF_CLI_CONFIG_FILE",
            settings.toString(),
            "PATH",
            TestTools.ROOT
                + ":"
                + TestTools.HOME.resolve("terraform/bin")
                + ":"
                + TestTools.HOME.resolve("tofu/bin")
                + ":"
                + TestTools.HOME.resolve("terragrunt/bin")
                + ":"
                + System.getenv("PATH"),
            "LC_ALL",
            "C.UTF-8",
            "XDG_CACHE_HOME",
            TestTools.ROOT.resolve("cli/target/test-cache").toString(),
            "CHECKPOINT_DISABLE",
            "1",
            "AWS_EC2_METADATA_DISABLED",
            "true"));
  }

  public Sandbox write(String name, String content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), content);
    return this;
  }

  /** Runs loam in this process, and expects it to succeed. */
  public Result loam(String... words) {
    return loam(List.of(words), "").expect(0);
  }

  public Result loam(List<String> words, String input) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Loam.run(
            new Host(
                folder,
                Map.copyOf(environment),
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                out,
                err,
                Keyboard.NONE,
                Host.Signals.NONE),
            words);
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  public ProcessBuilder process(String... command) {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder;
  }

  public Result shell(String command, String input) throws IOException, InterruptedException {
    Path out = base.resolve("out");
    Path err = base.resolve("err");
    Process process =
        process("bash", "-c", command)
            .redirectInput(Files.writeString(base.resolve("in"), input).toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    boolean ended = process.waitFor(3, TimeUnit.MINUTES);
    process.destroyForcibly();
    assertThat(ended).as("%s ends", command).isTrue();
    return new Result(
        process.exitValue(),
        new String(Files.readAllBytes(out), UTF_8),
        new String(Files.readAllBytes(err), UTF_8));
  }
}
