package dev.loam.views.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.address.InstanceAddress;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.codec.Json;
import dev.loam.views.terminal.Terminal;
import java.util.Map;
import java.util.TreeMap;

/** The document of {@code state identities -json}. */
public final class IdentitiesJson {
  private IdentitiesJson() {}

  /** Objects without an identity are left out. */
  public static void print(Terminal terminal, Map<InstanceAddress, StoredObject> objects) {
    Map<String, byte[]> identities = new TreeMap<>(NameMap.ORDER);
    objects.forEach(
        (address, object) -> identities.put(address.toString(), object.identity().array()));
    identities.values().removeIf(identity -> identity.length == 0);
    terminal.raw(
        Json.indent(
            Json.bytes(json -> {
              json.writeStartObject();
              identities.forEach((address, identity) ->
                  json.writeName(address).writeRawValue(new String(identity, UTF_8)));
              json.writeEndObject();
            })));
    terminal.println("");
  }
}
