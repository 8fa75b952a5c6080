package dev.loam.views.json;

import dev.loam.config.tree.Configuration;
import dev.loam.model.explain.RootSummary;
import dev.loam.model.plan.Plan;
import dev.loam.model.schema.Schemas;
import dev.loam.model.state.OutputValue;
import dev.loam.values.NameMap;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.value.Outputs;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** The documents about an estate. Each has a member of {@code roots} for each root. */
public final class RootsJson {
  /** One root's plan, with what is needed to write it. */
  public record RootsPlan(
      String name, String path, Plan plan, Configuration configuration, Schemas schemas) {}

  private RootsJson() {}

  /** {@code unplanned} names the roots that failed, or were held back. */
  public static void plans(Terminal terminal, List<RootsPlan> roots, List<String> unplanned) {
    Documents.print(
        terminal,
        json -> {
          roots(
              json,
              roots,
              root ->
                  PlanJson.write(
                      root.plan(),
                      root.configuration(),
                      root.schemas(),
                      json.writeStringProperty("name", root.name())
                          .writeStringProperty("path", root.path())
                          .writeName("plan")));
          json.writeBooleanProperty("errored", !unplanned.isEmpty());
          Documents.array("unplanned", unplanned, json, json::writeString);
        });
  }

  public static void outputs(Terminal terminal, Map<String, NameMap<OutputValue>> roots) {
    Documents.print(
        terminal,
        json ->
            roots(
                json,
                roots.entrySet(),
                root ->
                    Outputs.write(
                        root.getValue(),
                        true,
                        json.writeStringProperty("name", root.getKey()).writeName("outputs"))));
  }

  public static void list(Terminal terminal, List<RootSummary> roots) {
    Documents.print(
        terminal,
        json ->
            roots(
                json,
                roots,
                root -> {
                  json.writeStringProperty("name", root.name())
                      .writeStringProperty("path", root.path())
                      .writeStringProperty("workspace", root.workspace());
                  Documents.text("state", root.state(), json);
                  json.writeArrayPropertyStart("links");
                  root.ties()
                      .forEach(tie ->
                          json.writeStartObject()
                              .writeStringProperty(
                                  "kind", tie.kind().name().toLowerCase(Locale.ROOT))
                              .writeStringProperty("target", tie.target())
                              .writeStringProperty("place", tie.place())
                              .writeEndObject());
                  json.writeEndArray();
                }));
  }

  private static <T> void roots(JsonGenerator json, Collection<T> roots, Consumer<T> properties) {
    json.writeStringProperty("format_version", "1.0").writeArrayPropertyStart("roots");
    for (T root : roots) {
      json.writeStartObject();
      properties.accept(root);
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
