package dev.loam.views.cause;

import dev.loam.hcl.source.Range;
import dev.loam.model.explain.Explanation;
import dev.loam.model.plan.ResourceChange;
import dev.loam.values.codec.Json;
import dev.loam.views.terminal.Terminal;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The document of {@code why -json}. */
public final class CauseJson {
  private CauseJson() {}

  public static void print(Terminal terminal, List<Explanation> explanations) {
    print(terminal, explanations, _ -> null);
  }

  /** {@code roots} names the root of an estate that each is about. */
  public static void print(
      Terminal terminal,
      List<Explanation> explanations,
      Function<Explanation, @Nullable String> roots) {
    try (JsonGenerator json = Json.generator(terminal.stream())) {
      json.writeStartObject()
          .writeStringProperty("format_version", "1.0")
          .writeArrayPropertyStart("changes");
      for (Explanation explanation : explanations) {
        ResourceChange change = explanation.change();
        json.writeStartObject()
            .writeStringProperty("address", change.address().instance().toString());
        if (roots.apply(explanation) instanceof String name) {
          json.writeStringProperty("root", name);
        }
        if (change.address().deposed() != null) {
          json.writeStringProperty("deposed", change.address().deposed());
        }
        json.writeStringProperty(
                "action", change.action().isReplace() ? "replace" : word(change.action()))
            .writeArrayPropertyStart("steps");
        explanation
            .steps()
            .forEach(step -> finish(json.writeStartObject(), step.text(), step.range()));
        Explanation.Root root = explanation.root();
        json.writeEndArray()
            .writeObjectPropertyStart("root_cause")
            .writeStringProperty("kind", word(root.kind()));
        finish(json, root.text(), root.range());
        json.writeEndObject();
      }
      json.writeEndArray().writeEndObject();
    }
    terminal.raw("\n");
  }

  private static void finish(JsonGenerator json, String text, @Nullable Range range) {
    json.writeStringProperty("text", text);
    if (range != null) {
      json.writeStringProperty("filename", range.file().name())
          .writeNumberProperty("line", range.line());
    }
    json.writeEndObject();
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
