package dev.loam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.cli.backends.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs every folder under {@code examples}. */
class ExamplesTest {
  @TestFactory
  List<DynamicTest> examples(@TempDir Path temporary) throws IOException {
    try (Stream<Path> folders = Files.list(TestTools.ROOT.resolve("examples"))) {
      return folders
          .filter(Files::isDirectory)
          .sorted()
          .map(example ->
              DynamicTest.dynamicTest(
                  example.getFileName().toString(),
                  () -> {
                    Sandbox sandbox = new Sandbox(Files.createTempDirectory(temporary, "example"));
                    sandbox.environment.put("EXAMPLE", example.toString());
                    if (Files.exists(example.resolve("pom.xml"))) {
                      buildAndRun(sandbox);
                    } else if (!Files.exists(example.resolve("main.tf"))) {
                      followReadme(sandbox);
                    } else {
                      applyAndDestroy(sandbox, Files.readString(example.resolve("main.tf")));
                    }
                  }))
          .toList();
    }
  }

  private static void applyAndDestroy(Sandbox sandbox, String text) throws Exception {
    if (text.contains("required_providers")) {
      TestTools.need("providers");
    }
    sandbox.shell("cp \"$EXAMPLE\"/*.tf .", "").expect(0);
    try (Servers servers = new Servers(sandbox.folder.getParent())) {
      if (text.contains("emulator_port")) {
        int port = TestTools.freePort();
        servers.emulateAws(port);
        sandbox.environment.put("TF_VAR_emulator_port", Integer.toString(port));
      }
      // Through the launcher, whose compiler settings hash a large provider many times faster.
      sandbox.shell("loam init", "").expect(0);
      sandbox.loam("apply", "-auto-approve");
      assertThat(sandbox.loam("state", "list").out()).isNotBlank();
      sandbox.loam("plan", "-detailed-exitcode");
      sandbox.loam("fmt", "-check");
      sandbox.loam("destroy", "-auto-approve");
      assertThat(sandbox.loam("state", "list").out()).isBlank();
    }
  }

  /** Runs the README's own lines. */
  private static void followReadme(Sandbox sandbox) throws Exception {
    List<String> lines =
        Files.readAllLines(TestTools.ROOT.resolve("README.md")).stream()
            .filter(line -> line.startsWith("./loam -chdir=examples/estate "))
            .toList();
    assertThat(lines).hasSizeGreaterThan(2);
    sandbox
        .shell(
            "mkdir examples && cp -R \"$EXAMPLE\" examples && ln -s \"$EXAMPLE/../../loam\" . && rm"
                + " -rf examples/estate/*/{.terraform,*.tfstate*}",
            "")
        .expect(0);
    StringBuilder said = new StringBuilder();
    for (String line : lines) {
      said.append(sandbox.shell(line, "yes\n").expect(0).folded());
    }
    assertThat(said)
        .contains(
            "Apply complete! Resources: 4 added",
            "Plan: 4 to add, 0 to change, 4 to destroy.",
            "in the root network",
            "Destroy complete! Resources: 4 destroyed.");
    sandbox.loam("fmt", "-check", "-recursive", "examples");
  }

  /**
   * Installs the library into a scratch repository, which falls back on the user's for the rest.
   */
  private static void buildAndRun(Sandbox sandbox) throws Exception {
    sandbox.environment.putAll(System.getenv());
    sandbox.environment.put("USUAL", System.getProperty("localRepository"));
    String script =
        """
        set -e
        here=$PWD
        cp -R "$EXAMPLE"/{pom.xml,src,*.hcl} .
        cd "$EXAMPLE/../.."
        maven=(scripts/maven -q "-Dmaven.repo.local=$here/repository" "-Dmaven.repo.local.tail=$USUAL")
        "${maven[@]}" -pl functions -am -Dmaven.test.skip install >&2
        "${maven[@]}" -f "$here" compile exec:java
        """;
    assertThat(sandbox.shell(script, "").expect(0).out())
        .contains("10.0.0.20 10.0.0.10 10.0.0.11\n", "<expression>:1", "\"web\"");
    for (String module : List.of("values", "hcl", "functions")) {
      assertThat(sandbox.folder.resolve("repository/dev/loam/loam-" + module))
          .isDirectoryRecursivelyContaining("glob:**-sources.jar");
    }
  }
}
