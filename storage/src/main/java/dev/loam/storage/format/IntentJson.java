package dev.loam.storage.format;

import dev.loam.model.address.Addresses;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.state.Intent;
import dev.loam.values.NameMap;
import java.time.Instant;
import java.util.Locale;
import java.util.function.UnaryOperator;
import tools.jackson.core.JsonGenerator;

/** An intent, as journals and saved plans hold it. */
public final class IntentJson {
  private IntentJson() {}

  public static void write(JsonGenerator out, Intent intent) {
    out.writeStartObject().writeStringProperty("address", intent.address().instance().toString());
    if (intent.address().deposed() != null) {
      out.writeStringProperty("deposed", intent.address().deposed());
    }
    out.writeStringProperty("kind", intent.kind().name().toLowerCase(Locale.ROOT))
        .writeStringProperty("started", intent.started().toString())
        .writeEndObject();
  }

  public static Intent read(JsonReader in) {
    NameMap<String> fields = in.map(in::text);
    UnaryOperator<String> field = name -> FormatException.required(fields.get(name), name);
    return new Intent(
        new ObjectAddress(Addresses.instance(field.apply("address")), fields.get("deposed")),
        Intent.Kind.valueOf(field.apply("kind").toUpperCase(Locale.ROOT)),
        Instant.parse(field.apply("started")));
  }
}
