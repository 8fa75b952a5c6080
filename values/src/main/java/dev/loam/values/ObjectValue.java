package dev.loam.values;

import dev.loam.values.Type.ObjectType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Named attributes, each of its own type. */
public final class ObjectValue extends Container implements MappingValue {
  private final NameMap<Value> entries;
  private @Nullable ObjectType type;

  ObjectValue(NameMap<Value> entries, @Nullable ObjectType type) {
    super(entries.values());
    this.entries = entries;
    this.type = type;
  }

  /**
   * An object with the names of a type and these values, in the order of the names. It shares the
   * type when the values match it, which spares memory when there are many objects of one schema.
   */
  @Internal
  public static ObjectValue like(ObjectType type, List<? extends Value> values) {
    boolean exact = type.optional().isEmpty();
    for (int i = 0; exact && i < values.size(); i++) {
      exact = values.get(i).type().equals(type.attributes().valueAt(i));
    }
    return new ObjectValue(type.attributes().withValues(values), exact ? type : null);
  }

  @Override
  public ObjectType type() {
    ObjectType result = type;
    if (result == null) {
      result = new ObjectType(entries.withValues(Values.typesOf(entries.values())), Set.of());
      type = result;
    }
    return result;
  }

  @Override
  public NameMap<Value> entries() {
    return entries;
  }

  @Override
  Object contents() {
    return entries;
  }
}
