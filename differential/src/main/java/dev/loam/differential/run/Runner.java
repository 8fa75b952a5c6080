package dev.loam.differential.run;

import dev.loam.differential.history.HistoryStep;
import dev.loam.differential.run.ComparedEngine.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs a step from a given state, in a folder of its own. */
public record Runner(ComparedEngine engine, Path scratch) {
  private static final String STATE = "terraform.tfstate";

  /** How much of a step is run and observed. */
  public enum Extent {
    VALIDATE,
    PLAN,
    PLAN_AND_APPLY,
    WITH_GRAPH,
    /** One command, for a step that only leads up to another. */
    STATE_ONLY
  }

  public StepOutcome run(HistoryStep step, String state, Extent extent) {
    try {
      Path folder = Files.createTempDirectory(scratch, "step");
      try {
        write(folder, step.files());
        write(folder, Map.of(".terraform/modules/modules.json", manifest(step)));
        if (!state.isEmpty()) {
          write(folder, Map.of(STATE, state));
        }
        return observe(folder, step, state, extent);
      } finally {
        delete(folder);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  private StepOutcome observe(Path folder, HistoryStep step, String state, Extent extent)
      throws IOException, InterruptedException {
    if (extent == Extent.VALIDATE) {
      return new StepOutcome(
          engine.run(folder, List.of("validate")), "", "", Result.NOT_RUN, state);
    }
    if (extent == Extent.STATE_ONLY) {
      Result apply = engine.run(folder, words(step, "apply", "-json", "-auto-approve"));
      return new StepOutcome(Result.NOT_RUN, "", "", apply, stateIn(folder, state));
    }
    Result plan =
        engine.run(folder, words(step, "plan", "-json", "-detailed-exitcode", "-out=plan"));
    if (plan.status() != 0 && plan.status() != 2) {
      return new StepOutcome(plan, "", "", Result.NOT_RUN, state);
    }
    Result shown = engine.run(folder, List.of("show", "-json", "plan"));
    if (shown.status() != 0) {
      return new StepOutcome(shown, "", "", Result.NOT_RUN, state);
    }
    if (extent == Extent.PLAN) {
      return new StepOutcome(plan, shown.out(), "", Result.NOT_RUN, state);
    }
    boolean hasOrder = extent == Extent.WITH_GRAPH && plan.out().contains("\"planned_change\"");
    String graph = hasOrder ? engine.run(folder, List.of("graph", "-plan=plan")).out() : "";
    Result apply = engine.run(folder, List.of("apply", "-json", "plan"));
    return new StepOutcome(plan, shown.out(), graph, apply, stateIn(folder, state));
  }

  private static List<String> words(HistoryStep step, String... command) {
    return Stream.concat(Stream.of(command), step.flags().stream()).toList();
  }

  private static String stateIn(Path folder, String before) throws IOException {
    Path file = folder.resolve(STATE);
    return Files.exists(file) ? SteadyNames.apply(Files.readString(file), before) : "";
  }

  /** What {@code init} would write, which saves running it. */
  private static String manifest(HistoryStep step) {
    List<Map<String, String>> modules =
        step.calls().entrySet().stream()
            .map(call -> {
              String up = call.getKey().contains(".") ? "../" : "./";
              String source = call.getKey().isEmpty() ? "" : up + call.getValue();
              return Map.of("Key", call.getKey(), "Source", source, "Dir", call.getValue());
            })
            .toList();
    return LibraryJson.MAPPER.writeValueAsString(Map.of("Modules", modules));
  }

  public static void write(Path folder, Map<String, String> files) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = folder.resolve(file.getKey());
      Files.createDirectories(path.resolveSibling(""));
      Files.writeString(path, file.getValue());
    }
  }

  public static void delete(Path folder) throws IOException {
    if (Files.exists(folder)) {
      try (Stream<Path> paths = Files.walk(folder)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(path);
        }
      }
    }
  }
}
