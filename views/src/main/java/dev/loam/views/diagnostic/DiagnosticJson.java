package dev.loam.views.diagnostic;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Position;
import dev.loam.hcl.source.Range;
import dev.loam.model.run.Secrets;
import dev.loam.values.codec.Json;
import dev.loam.views.terminal.Terminal;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** Writes diagnostics for programs. */
public final class DiagnosticJson {
  private DiagnosticJson() {}

  /** The document of {@code validate -json}. */
  public static void printValidation(Terminal terminal, List<Diagnostic> diagnostics) {
    long errors = diagnostics.stream().filter(Diagnostic::isError).count();
    try (JsonGenerator json = Json.prettyGenerator(terminal.stream())) {
      json.writeStartObject()
          .writeStringProperty("format_version", "1.0")
          .writeBooleanProperty("valid", errors == 0)
          .writeNumberProperty("error_count", errors)
          .writeNumberProperty("warning_count", diagnostics.size() - errors)
          .writeArrayPropertyStart("diagnostics");
      DiagnosticText.sorted(diagnostics)
          .forEach(diagnostic -> write(diagnostic, terminal.secrets(), json));
      json.writeEndArray().writeEndObject();
    }
    terminal.raw("\n");
  }

  public static void write(Diagnostic given, Secrets secrets, JsonGenerator json) {
    Diagnostic diagnostic = Shown.of(given, secrets);
    json.writeStartObject()
        .writeStringProperty("severity", diagnostic.isError() ? "error" : "warning")
        .writeStringProperty("summary", diagnostic.summary())
        .writeStringProperty("detail", diagnostic.detail());
    if (diagnostic.address() != null) {
      json.writeStringProperty("address", diagnostic.address());
    }
    Range range = diagnostic.range();
    if (range != null) {
      json.writeObjectPropertyStart("range").writeStringProperty("filename", range.file().name());
      position("start", range.startPosition(), json);
      position("end", range.endPosition(), json);
      json.writeEndObject();
      Snippet snippet = Snippet.of(range, secrets);
      json.writeObjectPropertyStart("snippet")
          .writeStringProperty("context", snippet.context())
          .writeStringProperty("code", snippet.code())
          .writeNumberProperty("start_line", snippet.firstLine())
          .writeNumberProperty(
              "highlight_start_offset",
              snippet.code().substring(0, snippet.start()).getBytes(UTF_8).length)
          .writeNumberProperty(
              "highlight_end_offset",
              snippet.code().substring(0, snippet.end()).getBytes(UTF_8).length)
          .writeArrayPropertyStart("values");
      for (Diagnostic.Fact fact : diagnostic.facts()) {
        json.writeStartObject()
            .writeStringProperty("traversal", fact.subject())
            .writeStringProperty("statement", fact.statement())
            .writeEndObject();
      }
      json.writeEndArray().writeEndObject();
    }
    json.writeEndObject();
  }

  private static void position(String name, Position position, JsonGenerator json) {
    json.writeObjectPropertyStart(name)
        .writeNumberProperty("line", position.line())
        .writeNumberProperty("column", position.column())
        .writeNumberProperty("byte", position.byteOffset())
        .writeEndObject();
  }
}
