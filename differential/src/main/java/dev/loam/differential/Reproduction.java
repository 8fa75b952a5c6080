package dev.loam.differential;

import dev.loam.differential.Trial.Finding;
import dev.loam.differential.compare.Comparison;
import dev.loam.differential.history.HistoryStep;
import dev.loam.differential.run.Runner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A finding as files and a script that anyone can run. */
record Reproduction(Finding finding, String peer, boolean drifts) {
  private static final int SHOWN = 6;

  String differences() {
    StringBuilder text = new StringBuilder();
    finding.differences().stream()
        .limit(SHOWN)
        .forEach(each -> text.append(each.describe().indent(2)));
    if (finding.differences().size() > SHOWN) {
      text.append("  and ").append(finding.differences().size() - SHOWN).append(" more\n");
    }
    addErrors(text, "peer", Comparison.errors(finding.comparison().peer()));
    addErrors(text, "loam", Comparison.errors(finding.comparison().loam()));
    return text.toString();
  }

  private static void addErrors(StringBuilder text, String engine, List<String> errors) {
    errors.stream()
        .map(error -> error.replaceAll("\\s+", " "))
        .distinct()
        .limit(3)
        .forEach(error ->
            text.append("  error from ")
                .append(engine)
                .append(": ")
                .append(error, 0, Math.min(300, error.length()))
                .append('\n'));
  }

  /** Each step's folder has only the files that differ from those before it. */
  Map<String, String> files() {
    Map<String, String> files = new LinkedHashMap<>();
    Map<String, String> present = new LinkedHashMap<>();
    StringBuilder script =
        new StringBuilder(
            """
            #!/bin/bash
            # Usage: bash run ENGINE, where ENGINE is %s or the full path of loam.
            here=$(cd "$(dirname "$0")" && pwd) && cd "$(mktemp -d)" && pwd || exit
            """
                .formatted(peer));
    if (peer.contains("tofu")) {
      script.append("export LOAM_DIALECT=opentofu\n");
    }
    if (drifts) {
      script.append(
          ": \"${%s:?is printed by scripts/differential -serve}\"\n"
              .formatted(Differential.REATTACH));
    }
    List<HistoryStep> history = finding.history();
    for (int number = 1; number <= history.size(); number++) {
      HistoryStep step = history.get(number - 1);
      int known = files.size();
      for (Map.Entry<String, String> file : step.files().entrySet()) {
        if (!file.getValue().equals(present.put(file.getKey(), file.getValue()))) {
          files.put("step" + number + "/" + file.getKey(), file.getValue());
        }
      }
      if (files.size() > known) {
        script
            .append("cp -R \"$here/step")
            .append(number)
            .append("/.\" . && ")
            .append(peer)
            .append(" get\n");
      }
      String flags =
          step.flags().stream().map(flag -> " '" + flag + "'").collect(Collectors.joining());
      script.append(
          number < history.size()
              ? peer + " apply -auto-approve" + flags + " >/dev/null\n"
              : "\"$1\" plan -out=plan"
                  + flags
                  + " && \"$1\" show -json plan >plan.json && \"$1\" apply plan\n");
    }
    files.put("run", script.toString());
    return files;
  }

  String listing() {
    return files().entrySet().stream()
        .map(file -> "-- " + file.getKey() + " --\n" + file.getValue())
        .collect(Collectors.joining());
  }

  void save(Path folder) throws IOException {
    Runner.delete(folder);
    Runner.write(folder, files());
    // A peer that has a race may come to another state when the script is run.
    Runner.write(
        folder,
        Map.of("differences.txt", differences(), "before.tfstate", finding.comparison().before()));
  }
}
