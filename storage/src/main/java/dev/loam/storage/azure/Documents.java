package dev.loam.storage.azure;

import dev.loam.storage.format.FormatException;
import dev.loam.storage.remote.Web;
import dev.loam.values.ObjectValue;
import dev.loam.values.StringValue;
import dev.loam.values.TupleValue;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;

/** Picks texts out of Azure's JSON answers. */
final class Documents {
  private Documents() {}

  /** An array on the way stands for its first element. */
  static String text(Value document, String... path) {
    Value value = document;
    for (String name : path) {
      if (value instanceof TupleValue && !value.elements().isEmpty()) {
        value = value.elements().getFirst();
      }
      value =
          FormatException.required(
              value instanceof ObjectValue ? value.entries().get(name) : null, name);
    }
    return FormatException.required(
        value instanceof StringValue ? value.asString() : null, path[path.length - 1]);
  }

  static String text(Web.Reply reply, String... path) {
    return reply.json(in -> text(ValueJson.readImplied(in.parser()), path));
  }
}
