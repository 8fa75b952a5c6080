package dev.loam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's GitHub Actions workflow. */
class WorkflowTest {
  private static final Path WORKFLOW = TestTools.ROOT.resolve("docs/plan-and-apply.yml");

  @Test
  void passesTheLinter(@TempDir Path temporary) throws Exception {
    new Sandbox(temporary)
        .write("workflow.yml", Files.readString(WORKFLOW))
        .shell(TestTools.need("actionlint/bin/actionlint") + " workflow.yml", "")
        .expect(0);
  }

  @Test
  void itsCommandsPlanCommentAndApply(@TempDir Path temporary) throws Exception {
    Sandbox sandbox =
        new Sandbox(temporary).write("main.tf", "resource \"terraform_data\" \"a\" {}");
    String said =
        Pattern.compile("(?m)^ *(?:- run: )?loam ([^>\\n]+)")
            .matcher(Files.readString(WORKFLOW))
            .results()
            .map(command -> sandbox.loam(command.group(1).strip().split(" ")).folded())
            .collect(Collectors.joining());
    assertThat(said)
        .containsSubsequence("### Plan: 1 to add", "Apply complete! Resources: 1 added");
  }
}
