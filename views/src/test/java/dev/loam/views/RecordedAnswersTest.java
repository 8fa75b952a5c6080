package dev.loam.views;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.plan.Plan;
import dev.loam.model.schema.Schemas;
import dev.loam.model.state.State;
import dev.loam.values.SequenceValue;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import dev.loam.views.json.PlanJson;
import dev.loam.views.json.StateJson;
import dev.loam.views.text.PlanText;
import dev.loam.views.text.StateText;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares with what Terraform printed for the same plans and state. */
class RecordedAnswersTest {
  private static final Pattern START = Pattern.compile(" {1,2}# |Changes to Outputs:|Plan: ");
  private static final Pattern CONTINUATION = Pattern.compile("\\s|[-+]/[-+] ");

  @ParameterizedTest
  @ValueSource(strings = {"actions", "shapes", "drift"})
  void printsThePlan(String name) throws IOException {
    Schemas schemas = JsonFixture.schemas(read(name + "/schema.json"));
    Screen screen = new Screen(name.equals("actions"));
    PlanText.print(screen.terminal, JsonFixture.plan(read(name + "/plan.json"), schemas), schemas);
    assertThat(withoutProse(screen.out().replace('\u001b', '␛')))
        .isEqualTo(read(name + "/plan.txt"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"actions", "shapes", "drift"})
  void writesTheChangesAsJson(String name) throws IOException {
    Schemas schemas = JsonFixture.schemas(read(name + "/schema.json"));
    Plan plan = JsonFixture.plan(read(name + "/plan.json"), schemas);
    Diagnostics diagnostics = new Diagnostics();
    Configuration empty = ConfigurationJsonTest.load(diagnostics, new SourceFile("main.tf", ""));
    Value written =
        ValueJson.decodeImplied(
            Screen.of(terminal -> PlanJson.print(terminal, plan, empty, schemas)));
    ValueJson.decodeImplied(read(name + "/plan.json"))
        .entries()
        .forEach((key, expected) -> {
          if (expected instanceof SequenceValue changes) {
            assertThat(written.attribute(key).elements())
                .as(key)
                .containsExactlyElementsOf(changes.elements());
          } else {
            assertThat(written.attribute(key)).as(key).isEqualTo(expected);
          }
        });
  }

  @Test
  void printsTheState() throws IOException {
    Schemas schemas = JsonFixture.schemas(read("shapes/schema.json"));
    State state = JsonFixture.state(read("shapes/state.json"));
    assertThat(Screen.of(terminal -> StateText.print(terminal, state, schemas)))
        .isEqualTo(read("shapes/state.txt"));
    assertThat(Screen.of(terminal -> StateJson.print(terminal, state, schemas)))
        .isEqualTo(read("shapes/show.json"));
  }

  @Test
  void listsPlannedValuesInTheOrderOfTheirAddressesAsText() throws IOException {
    Schemas schemas = JsonFixture.schemas(read("actions/schema.json"));
    Plan plan =
        JsonFixture.plan(
            read("actions/plan.json")
                .replace("terraform_data.c", "terraform_data.u[2]")
                .replace("terraform_data.r", "terraform_data.u[10]"),
            schemas);
    Configuration empty =
        ConfigurationJsonTest.load(new Diagnostics(), new SourceFile("main.tf", ""));
    Value written =
        ValueJson.decodeImplied(
            Screen.of(terminal -> PlanJson.print(terminal, plan, empty, schemas)));
    assertThat(
            written
                .attribute("planned_values")
                .attribute("root_module")
                .attribute("resources")
                .elements())
        .map(resource -> resource.attribute("address").asString())
        .isSorted();
  }

  private static String withoutProse(String plan) {
    StringBuilder kept = new StringBuilder();
    boolean inside = false;
    for (String line : plan.split("\n")) {
      String plain = line.replaceAll("␛\\[\\d+m", "");
      if (plain.isEmpty()) {
        continue;
      }
      inside =
          START.matcher(plain).lookingAt() || (inside && CONTINUATION.matcher(plain).lookingAt());
      if (inside) {
        kept.append(line).append('\n');
      }
    }
    return kept.toString();
  }

  private static String read(String name) throws IOException {
    try (InputStream in = RecordedAnswersTest.class.getResourceAsStream("/recorded/" + name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
