package dev.loam.views.cause;

import dev.loam.hcl.source.Range;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.explain.ActionExplanation;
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

  public static void print(
      Terminal terminal, List<Explanation> explanations, List<ActionExplanation> actions) {
    print(terminal, explanations, actions, _ -> null);
  }

  /** {@code roots} names the root of an estate that each explanation is about. */
  public static void print(
      Terminal terminal,
      List<Explanation> explanations,
      List<ActionExplanation> actions,
      Function<Object, @Nullable String> roots) {
    try (JsonGenerator json = Json.generator(terminal.stream())) {
      json.writeStartObject()
          .writeStringProperty("format_version", "1.0")
          .writeArrayPropertyStart("changes");
      for (Explanation explanation : explanations) {
        ResourceChange change = explanation.change();
        start(
            json,
            change.address(),
            roots.apply(explanation),
            change.action().isReplace() ? "replace" : word(change.action()));
        chains(json, explanation.chains());
      }
      for (ActionExplanation action : actions) {
        start(json, action.invocation().action().current(), roots.apply(action), "invoke");
        chains(json, action.chains());
      }
      json.writeEndArray().writeEndObject();
    }
    terminal.raw("\n");
  }

  private static void start(
      JsonGenerator json, ObjectAddress address, @Nullable String root, String action) {
    json.writeStartObject().writeStringProperty("address", address.instance().toString());
    if (root != null) {
      json.writeStringProperty("root", root);
    }
    if (address.deposed() != null) {
      json.writeStringProperty("deposed", address.deposed());
    }
    json.writeStringProperty("action", action);
  }

  private static void chains(JsonGenerator json, List<Explanation.Chain> chains) {
    chain(json, chains.getFirst());
    json.writeArrayPropertyStart("other_causes");
    for (Explanation.Chain other : chains.subList(1, chains.size())) {
      chain(json.writeStartObject(), other);
      json.writeEndObject();
    }
    json.writeEndArray().writeEndObject();
  }

  private static void chain(JsonGenerator json, Explanation.Chain chain) {
    json.writeArrayPropertyStart("steps");
    chain.steps().forEach(step -> finish(json.writeStartObject(), step.text(), step.range()));
    root(json.writeEndArray().writeName("root_cause"), chain.root());
  }

  private static void root(JsonGenerator json, Explanation.Root root) {
    json.writeStartObject().writeStringProperty("kind", word(root.kind()));
    if (!root.possible().isEmpty()) {
      json.writeArrayPropertyStart("possible");
      root.possible().forEach(each -> root(json, each));
      json.writeEndArray();
    }
    finish(json, root.text(), root.range());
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
