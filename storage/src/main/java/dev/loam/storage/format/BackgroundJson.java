package dev.loam.storage.format;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.Product;
import dev.loam.model.plan.Background;
import dev.loam.model.plan.Footing;
import dev.loam.model.state.Baseline;
import dev.loam.model.state.Snapshot;
import dev.loam.model.state.State;
import dev.loam.values.NameMap;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.core.JsonGenerator;

/** The members of a saved plan that only explain it. */
final class BackgroundJson {
  private NameMap<String> origins = NameMap.of();
  private State formerResults = State.EMPTY;
  private List<NameMap<String>> diagnostics = List.of();
  private NameMap<String> versions = NameMap.of();
  private NameMap<String> folders = NameMap.of();
  private Baseline baseline = Baseline.NONE;

  static void write(JsonGenerator out, Background background) {
    texts(out, "origins", background.origins());
    texts(out, "versions", background.footing().versions());
    texts(out, "folders", background.footing().folders());
    if (!background.formerResults().isEmpty()) {
      StateWriter.write(
          out.writeName("former_results"),
          new Snapshot(background.formerResults(), "", 0, Product.COMPATIBLE_VERSION));
    }
    if (!background.baseline().isEmpty()) {
      BaselineJson.write(
          out.writeName("evidence"), new BaselineJson.Tied(background.baseline(), ""));
    }
    out.writeArrayPropertyStart("diagnostics");
    for (Diagnostic each : background.diagnostics()) {
      out.writeStartObject()
          .writeStringProperty("severity", each.severity().name())
          .writeStringProperty("summary", each.summary())
          .writeStringProperty("detail", each.detail());
      if (!each.facts().isEmpty()) {
        out.writeStringProperty(
            "facts",
            each.facts().stream()
                .map(fact -> fact.subject() + "\t" + fact.statement())
                .collect(Collectors.joining("\n")));
      }
      if (each.address() != null) {
        out.writeStringProperty("address", each.address());
      }
      if (each.range() instanceof Range range) {
        out.writeStringProperty("file", range.file().name())
            .writeStringProperty("line", String.valueOf(range.line()));
      }
      out.writeEndObject();
    }
    out.writeEndArray();
  }

  private static void texts(JsonGenerator out, String name, NameMap<String> texts) {
    out.writeObjectPropertyStart(name);
    texts.forEach(out::writeStringProperty);
    out.writeEndObject();
  }

  /** Says whether the member is one of these. */
  boolean read(JsonReader in, String name) {
    switch (name) {
      case "origins" -> origins = in.map(in::text);
      case "versions" -> versions = in.map(in::text);
      case "folders" -> folders = in.map(in::text);
      case "former_results" -> formerResults = StateReader.read(in).state();
      case "evidence" -> baseline = BaselineJson.read(in).baseline();
      case "diagnostics" -> diagnostics = in.list(() -> in.map(in::text));
      default -> {
        return false;
      }
    }
    return true;
  }

  /** A place in a file that the plan does not hold is lost. */
  Background finish(NameMap<SourceFile> files) {
    return new Background(
        origins,
        formerResults,
        diagnostics.stream().map(each -> diagnostic(each, files)).toList(),
        new Footing(versions, folders),
        baseline);
  }

  private static Diagnostic diagnostic(NameMap<String> fields, NameMap<SourceFile> files) {
    Range range = null;
    if (fields.get("file") instanceof String name && files.get(name) instanceof SourceFile file) {
      int start =
          file.lineStart(
              Math.clamp(
                  Long.parseLong(fields.getOrDefault("line", "1")),
                  1,
                  file.lineAt(file.text().length())));
      range = new Range(file, start, start);
    }
    Diagnostic error =
        Diagnostic.error(
                fields.getOrDefault("summary", ""), fields.getOrDefault("detail", ""), range)
            .withAddress(fields.get("address"))
            .withFacts(
                fields
                    .getOrDefault("facts", "")
                    .lines()
                    .map(line -> line.split("\t", 2))
                    .map(fact -> new Diagnostic.Fact(fact[0], fact.length > 1 ? fact[1] : ""))
                    .toList());
    return "ERROR".equals(fields.get("severity")) ? error : error.asWarning();
  }
}
