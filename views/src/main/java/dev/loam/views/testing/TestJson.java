package dev.loam.views.testing;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.event.TestEvent;
import dev.loam.model.event.TestStatus;
import dev.loam.model.plan.Plan;
import dev.loam.model.schema.Schemas;
import dev.loam.model.state.State;
import dev.loam.views.json.PlanJson;
import dev.loam.views.json.SchemaJson;
import dev.loam.views.json.StateJson;
import dev.loam.views.run.EventStream;
import dev.loam.views.terminal.Terminal;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The stream of {@code test -json}. */
public final class TestJson implements Consumer<TestEvent> {
  private final EventStream stream;
  private final Schemas schemas;
  private final boolean verbose;

  public TestJson(Terminal terminal, Schemas schemas, boolean verbose) {
    stream = new EventStream(terminal, Clock.systemUTC());
    this.schemas = schemas;
    this.verbose = verbose;
  }

  @Override
  public synchronized void accept(TestEvent event) {
    switch (event) {
      case TestEvent.Found(SequencedMap<String, List<String>> runs) -> found(runs);
      case TestEvent.FileStarted(String file) -> file(file, "in progress", "starting", null);
      case TestEvent.RunStarted(String file, String run) ->
          run(file, run, "in progress", "starting", null);
      case TestEvent.RunEnded run -> ended(run);
      case TestEvent.TearingDown(String file) -> file(file, "tearing down", "teardown", null);
      case TestEvent.Destroying(String file, String run) ->
          run(file, run, "tearing down", "teardown", null);
      case TestEvent.Destroyed destroyed -> destroyed(destroyed);
      case TestEvent.FileEnded(String file, TestStatus status, List<Diagnostic> diagnostics) -> {
        file(file, TestText.word(status), "complete", status);
        report(file, null, diagnostics);
      }
      case TestEvent.Ended ended ->
          stream.info(
              "test_summary",
              TestText.verdict(ended) + TestText.counts(ended),
              json ->
                  json.writeObjectPropertyStart("test_summary")
                      .writeStringProperty("status", ended.status().word())
                      .writeNumberProperty("passed", ended.count(TestStatus.PASS))
                      .writeNumberProperty("failed", ended.count(TestStatus.FAIL))
                      .writeNumberProperty("errored", ended.count(TestStatus.ERROR))
                      .writeNumberProperty("skipped", ended.count(TestStatus.SKIP))
                      .writeEndObject());
    }
  }

  private void found(SequencedMap<String, List<String>> runs) {
    int count = runs.values().stream().mapToInt(List::size).sum();
    stream.info(
        "test_abstract",
        "Found %d file%s and %d run block%s"
            .formatted(runs.size(), runs.size() == 1 ? "" : "s", count, count == 1 ? "" : "s"),
        json -> {
          json.writeObjectPropertyStart("test_abstract");
          runs.forEach((file, names) -> {
            if (names.isEmpty()) {
              json.writeNullProperty(file);
            } else {
              json.writeName(file).writeArray(names.toArray(String[]::new), 0, names.size());
            }
          });
          json.writeEndObject();
        });
  }

  private void file(String file, String words, String progress, @Nullable TestStatus status) {
    print(
        "info",
        "test_file",
        file + "... " + words,
        file,
        null,
        json -> {
          json.writeStringProperty("path", file).writeStringProperty("progress", progress);
          if (status != null) {
            json.writeStringProperty("status", status.word());
          }
        });
  }

  private void run(
      String file, String run, String words, String progress, @Nullable TestStatus status) {
    print(
        "info",
        "test_run",
        "  \"" + run + "\"... " + words,
        file,
        run,
        json -> {
          json.writeStringProperty("path", file)
              .writeStringProperty("run", run)
              .writeStringProperty("progress", progress);
          if (status == null) {
            json.writeNumberProperty("elapsed", 0);
          } else {
            json.writeStringProperty("status", status.word());
          }
        });
  }

  private void ended(TestEvent.RunEnded run) {
    run(run.file(), run.run(), TestText.word(run.status()), "complete", run.status());
    if (verbose && run.plan() instanceof Plan plan) {
      print(
          "info",
          "test_plan",
          "The run's plan",
          run.file(),
          run.run(),
          json -> {
            PlanJson.writeChanges(
                plan, schemas, json.writeStringProperty("plan_format_version", "1.2"));
            writeSchemas(
                plan.changes().stream().map(change -> change.provider().source()).toList(), json);
          });
    } else if (verbose && run.state() instanceof State state) {
      print(
          "info",
          "test_state",
          "The state after the run",
          run.file(),
          run.run(),
          json -> {
            StateJson.writeValues(
                state, schemas, json.writeStringProperty("state_format_version", "1.0"));
            writeSchemas(state.providers(), json);
          });
    }
    report(run.file(), run.run(), run.diagnostics());
  }

  private void writeSchemas(Collection<ProviderSource> providers, JsonGenerator json) {
    SchemaJson.write(
        providers, schemas, json.writeStringProperty("provider_format_version", "1.0"));
  }

  private void destroyed(TestEvent.Destroyed destroyed) {
    if (!destroyed.left().isEmpty()) {
      print(
          "error",
          "test_cleanup",
          TestText.leftBehind(destroyed),
          destroyed.file(),
          destroyed.run(),
          json -> {
            json.writeStringProperty("state_file", destroyed.keptIn())
                .writeArrayPropertyStart("failed_resources");
            for (ObjectAddress address : destroyed.left()) {
              json.writeStartObject()
                  .writeStringProperty("instance", address.instance().toString());
              if (address.deposed() != null) {
                json.writeStringProperty("deposed_key", address.deposed());
              }
              json.writeEndObject();
            }
            json.writeEndArray();
          });
    }
    report(destroyed.file(), destroyed.run(), destroyed.diagnostics());
  }

  private void report(String file, @Nullable String run, List<Diagnostic> diagnostics) {
    diagnostics.forEach(
        diagnostic -> stream.diagnostic(diagnostic, json -> place(file, run, json)));
  }

  private void print(
      String level,
      String type,
      String message,
      String file,
      @Nullable String run,
      Consumer<JsonGenerator> properties) {
    stream.print(
        level,
        type,
        message,
        json -> {
          properties.accept(place(file, run, json).writeObjectPropertyStart(type));
          json.writeEndObject();
        });
  }

  private static JsonGenerator place(String file, @Nullable String run, JsonGenerator json) {
    json.writeStringProperty("@testfile", file);
    return run == null ? json : json.writeStringProperty("@testrun", run);
  }
}
