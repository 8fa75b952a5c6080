package dev.loam.views.json;

import dev.loam.model.address.ResourceMode;
import dev.loam.model.state.CheckResult;
import dev.loam.values.NameMap;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import tools.jackson.core.JsonGenerator;

/** The results of conditions, in a plan or in state. */
final class ChecksJson {
  private ChecksJson() {}

  static void write(List<CheckResult> checks, JsonGenerator json) {
    Documents.array(
        "checks",
        checks.stream().sorted(Comparator.comparing(CheckResult::address, NameMap.ORDER)).toList(),
        json,
        check -> {
          address(check, json.writeStartObject());
          json.writeStringProperty("status", word(check.status()));
          Documents.array(
              "instances",
              check.instances().stream()
                  .sorted(Comparator.comparing(check::address, NameMap.ORDER))
                  .toList(),
              json,
              instance -> {
                Documents.key(
                    "instance_key",
                    instance.key(),
                    json.writeStartObject().writeObjectPropertyStart("address"));
                Documents.text("module", instance.module().toString(), json);
                json.writeStringProperty("to_display", check.address(instance))
                    .writeEndObject()
                    .writeStringProperty("status", word(instance.status()));
                Documents.array(
                    "problems",
                    instance.failures().stream().sorted(NameMap.ORDER).toList(),
                    json,
                    message ->
                        json.writeStartObject()
                            .writeStringProperty("message", message)
                            .writeEndObject());
                json.writeEndObject();
              });
          json.writeEndObject();
        });
  }

  private static void address(CheckResult check, JsonGenerator json) {
    List<String> parts = List.of(check.name().split("\\.", -1));
    boolean resource = check.kind() == CheckResult.Kind.RESOURCE;
    json.writeObjectPropertyStart("address")
        .writeStringProperty(
            "kind",
            switch (check.kind()) {
              case RESOURCE -> "resource";
              case OUTPUT -> "output_value";
              case CHECK -> "check";
              case VARIABLE -> "var";
            });
    if (resource) {
      json.writeStringProperty(
          "mode", parts.size() > 2 ? parts.getFirst() : ResourceMode.MANAGED.word());
    }
    Documents.text("module", check.module().toString(), json);
    json.writeStringProperty("name", parts.getLast())
        .writeStringProperty("to_display", check.address());
    if (resource) {
      json.writeStringProperty("type", parts.get(parts.size() - 2));
    }
    json.writeEndObject();
  }

  private static String word(CheckResult.Status status) {
    return status.name().toLowerCase(Locale.ROOT);
  }
}
