package dev.loam.storage.encryption;

import dev.loam.model.Bytes;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.format.JsonReader;
import dev.loam.values.NameMap;
import dev.loam.values.codec.Json;

/** A JSON object's members. One that is missing or of another kind is a {@link FormatException}. */
record Members(NameMap<Bytes> json) {
  static Members of(byte[] json) {
    return JsonReader.read(json, Members::read);
  }

  static Members read(JsonReader in) {
    return new Members(in.map(in::raw));
  }

  /** A JSON object with one member, in Base64. */
  static byte[] single(String name, byte[] value) {
    return Json.bytes(
        out -> out.writeStartObject().writeBinaryProperty(name, value).writeEndObject());
  }

  boolean has(String name) {
    return !json.getOrDefault(name, Bytes.EMPTY).isEmpty();
  }

  byte[] raw(String name) {
    return FormatException.required(has(name) ? json.get(name) : null, name).array();
  }

  Members object(String name) {
    return of(raw(name));
  }

  String text(String name) {
    return JsonReader.read(raw(name), JsonReader::text);
  }

  int count(String name) {
    long count = JsonReader.read(raw(name), JsonReader::number);
    if (count < 1 || count > Integer.MAX_VALUE) {
      throw new FormatException("\"" + name + "\" is out of range");
    }
    return (int) count;
  }

  byte[] binary(String name) {
    byte[] bytes = JsonReader.read(raw(name), JsonReader::binary).array();
    if (bytes.length == 0) {
      throw new FormatException("\"" + name + "\" is empty");
    }
    return bytes;
  }
}
