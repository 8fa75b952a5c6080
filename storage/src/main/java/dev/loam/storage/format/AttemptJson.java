package dev.loam.storage.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.address.Addresses;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.state.Attempt;
import dev.loam.model.state.Intent;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import tools.jackson.core.JsonGenerator;

/** An attempt, as journals and saved plans hold it. */
public final class AttemptJson {
  private AttemptJson() {}

  public static void write(JsonGenerator out, Attempt attempt) {
    Intent intent = attempt.intent();
    out.writeStartObject()
        .writeStringProperty("id", attempt.id())
        .writeStringProperty("address", intent.address().instance().toString());
    if (intent.address().deposed() != null) {
      out.writeStringProperty("deposed", intent.address().deposed());
    }
    out.writeStringProperty("kind", intent.kind().name().toLowerCase(Locale.ROOT))
        .writeStringProperty("stage", attempt.stage().name().toLowerCase(Locale.ROOT))
        .writeStringProperty("started", intent.started().toString());
    if (attempt.objectId() != null) {
      out.writeStringProperty("object_id", attempt.objectId());
    }
    if (!intent.arguments().isEmpty()) {
      Value arguments = Value.object(intent.arguments());
      ValueJson.write(arguments, arguments.type(), out.writeName("arguments"));
    }
    out.writeEndObject();
  }

  public static Attempt read(JsonReader in) {
    Map<String, String> fields = new HashMap<>();
    Map<String, Value> arguments = new HashMap<>();
    in.fields(name -> {
      if (name.equals("arguments")) {
        arguments.putAll(in.map(() -> ValueJson.readImplied(in.parser())));
      } else {
        fields.put(name, in.textOrSkip());
      }
    });
    UnaryOperator<String> field = name -> FormatException.required(fields.get(name), name);
    Intent intent =
        new Intent(
            new ObjectAddress(Addresses.instance(field.apply("address")), fields.get("deposed")),
            Intent.Kind.valueOf(field.apply("kind").toUpperCase(Locale.ROOT)),
            Instant.parse(field.apply("started")),
            NameMap.copyOf(arguments));
    return new Attempt(
        fields.get("id") instanceof String id ? id : impliedId(intent),
        intent,
        Attempt.Stage.valueOf(fields.getOrDefault("stage", "started").toUpperCase(Locale.ROOT)),
        fields.get("object_id"));
  }

  /** Versions 1 and 2 have no ids, and every reader must come to the same one. */
  private static String impliedId(Intent intent) {
    byte[] text =
        (intent.address() + " " + intent.kind().name() + " " + intent.started()).getBytes(UTF_8);
    return UUID.nameUUIDFromBytes(text).toString().replace("-", "").substring(0, 12);
  }
}
