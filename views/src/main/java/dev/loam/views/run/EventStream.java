package dev.loam.views.run;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ResourceName;
import dev.loam.model.run.Secrets;
import dev.loam.values.codec.Json;
import dev.loam.views.diagnostic.DiagnosticJson;
import dev.loam.views.diagnostic.Shown;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.value.PlainJson;
import java.time.Clock;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** Prints the lines of a {@code -json} stream. */
public record EventStream(Terminal terminal, Clock clock) {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSX", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  public void info(String type, String message, Consumer<JsonGenerator> properties) {
    print("info", type, message, properties);
  }

  public void print(String level, String type, String message, Consumer<JsonGenerator> properties) {
    terminal.raw(
        Json.bytes(json -> {
          json.writeStartObject()
              .writeStringProperty("@level", level)
              .writeStringProperty("@message", message)
              .writeStringProperty("@module", "terraform.ui")
              .writeStringProperty("@timestamp", TIME.format(clock.instant()));
          if (terminal.root() instanceof String root) {
            json.writeStringProperty("root", root);
          }
          properties.accept(json);
          json.writeStringProperty("type", type).writeEndObject().writeRaw('\n');
        }));
  }

  public void diagnostic(Diagnostic diagnostic, Consumer<JsonGenerator> properties) {
    Secrets secrets = terminal.secrets();
    print(
        diagnostic.isError() ? "error" : "warn",
        "diagnostic",
        (diagnostic.isError() ? "Error: " : "Warning: ") + Shown.of(diagnostic, secrets).summary(),
        json -> {
          properties.accept(json);
          DiagnosticJson.write(diagnostic, secrets, json.writeName("diagnostic"));
        });
  }

  static void resource(String property, InstanceAddress address, JsonGenerator json) {
    ResourceName name = address.name();
    json.writeObjectPropertyStart(property)
        .writeStringProperty("addr", address.toString())
        .writeStringProperty("module", address.module().toString())
        .writeStringProperty("resource", name.toString() + address.key())
        .writeStringProperty("implied_provider", name.impliedProvider())
        .writeStringProperty("resource_type", name.type())
        .writeStringProperty("resource_name", name.name());
    PlainJson.write(address.key().value(), json.writeName("resource_key"));
    json.writeEndObject();
  }
}
