package dev.loam.model.provider;

import dev.loam.model.Bytes;
import dev.loam.values.Type;
import dev.loam.values.Value;

/** An object as providers see it. The identity is a null value if there is none. */
public record RemoteObject(Value value, Bytes privateData, Value identity) {
  public static RemoteObject absent(Type type) {
    return new RemoteObject(Value.nullOf(type), Bytes.EMPTY, Value.NULL);
  }

  public RemoteObject withValue(Value changed) {
    return new RemoteObject(changed, privateData, identity);
  }
}
