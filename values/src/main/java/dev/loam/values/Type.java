package dev.loam.values;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** A type or, when it holds {@link #ANY} or optional attributes, a type constraint. */
// Every method here is abstract or static, so initialising a variant never initialises this type.
public sealed interface Type {
  Primitive STRING = Primitive.STRING;
  Primitive NUMBER = Primitive.NUMBER;
  Primitive BOOL = Primitive.BOOL;
  Dynamic ANY = Dynamic.ANY;

  static ListType list(Type element) {
    return new ListType(element);
  }

  static SetType set(Type element) {
    return new SetType(element);
  }

  static MapType map(Type element) {
    return new MapType(element);
  }

  static TupleType tuple(List<? extends Type> elements) {
    return new TupleType(List.copyOf(elements));
  }

  static ObjectType object(Map<String, ? extends Type> attributes) {
    return new ObjectType(NameMap.copyOf(attributes), Set.of());
  }

  /** Whether it is a list, set or tuple. */
  @Internal
  static boolean isSequence(Type type) {
    return type instanceof ListType || type instanceof SetType || type instanceof TupleType;
  }

  /** Whether it is a map or object. */
  @Internal
  static boolean isMapping(Type type) {
    return type instanceof MapType || type instanceof ObjectType;
  }

  /** Words for messages, such as "list of string". */
  String describe();

  @Internal
  boolean hasAny();

  /** This type with every attribute required; the same instance when nothing changes. */
  @Internal
  Type withoutOptional();

  /** Whether this type equals the constraint wherever the constraint is not {@link #ANY}. */
  boolean conformsTo(Type constraint);

  /** A string, number or bool. */
  enum Primitive implements Type {
    STRING,
    NUMBER,
    BOOL;

    @Override
    public String describe() {
      return toString();
    }

    @Override
    @Internal
    public boolean hasAny() {
      return false;
    }

    @Override
    @Internal
    public Type withoutOptional() {
      return this;
    }

    @Override
    public boolean conformsTo(Type constraint) {
      return constraint == this || constraint == Dynamic.ANY;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A type that is not decided yet. */
  enum Dynamic implements Type {
    ANY;

    @Override
    public String describe() {
      return "any type";
    }

    @Override
    @Internal
    public boolean hasAny() {
      return true;
    }

    @Override
    @Internal
    public Type withoutOptional() {
      return this;
    }

    @Override
    public boolean conformsTo(Type constraint) {
      return constraint == this;
    }

    @Override
    public String toString() {
      return "any";
    }
  }

  /** A list, set or map: any number of elements of one type. */
  sealed interface CollectionType extends Type {
    Type element();

    /** "list", "set" or "map". */
    @Internal
    String keyword();

    /** The same kind of collection with another element type. */
    @Internal
    CollectionType withElement(Type element);

    @Override
    default String describe() {
      return keyword() + " of " + element().describe();
    }

    @Override
    @Internal
    default boolean hasAny() {
      return element().hasAny();
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    @Internal
    default Type withoutOptional() {
      Type required = element().withoutOptional();
      return required == element() ? this : withElement(required);
    }

    @Override
    default boolean conformsTo(Type constraint) {
      return constraint == Dynamic.ANY
          || (constraint instanceof CollectionType other
              && other.getClass() == getClass()
              && element().conformsTo(other.element()));
    }
  }

  /** Ordered elements of one type. */
  record ListType(Type element) implements CollectionType {
    @Override
    @Internal
    public ListType withElement(Type element) {
      return new ListType(element);
    }

    @Override
    @Internal
    public String keyword() {
      return "list";
    }

    @Override
    public String toString() {
      return "list(" + element + ")";
    }
  }

  /** Distinct elements of one type. */
  record SetType(Type element) implements CollectionType {
    @Override
    @Internal
    public SetType withElement(Type element) {
      return new SetType(element);
    }

    @Override
    @Internal
    public String keyword() {
      return "set";
    }

    @Override
    public String toString() {
      return "set(" + element + ")";
    }
  }

  /** Named elements of one type. */
  record MapType(Type element) implements CollectionType {
    @Override
    @Internal
    public MapType withElement(Type element) {
      return new MapType(element);
    }

    @Override
    @Internal
    public String keyword() {
      return "map";
    }

    @Override
    public String toString() {
      return "map(" + element + ")";
    }
  }

  /** A fixed number of elements, each with its own type. */
  record TupleType(List<Type> elements) implements Type {
    public TupleType {
      elements = List.copyOf(elements);
    }

    @Override
    public String describe() {
      return "tuple";
    }

    @Override
    @Internal
    public boolean hasAny() {
      return TypeLists.haveAny(elements);
    }

    @Override
    @Internal
    public Type withoutOptional() {
      List<Type> required = TypeLists.withoutOptional(elements);
      return required == null ? this : new TupleType(required);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean conformsTo(Type constraint) {
      return constraint == Dynamic.ANY
          || constraint == this
          || (constraint instanceof TupleType other && TypeLists.conform(elements, other.elements));
    }

    @Override
    public String toString() {
      return "tuple(" + elements + ")";
    }
  }

  /** Fixed names, each with its own type. Only constraints have optional attributes. */
  record ObjectType(NameMap<Type> attributes, Set<String> optional) implements Type {
    public ObjectType {
      optional = Set.copyOf(optional);
    }

    @Override
    public String describe() {
      return "object";
    }

    @Override
    @Internal
    public boolean hasAny() {
      return TypeLists.haveAny(attributes.values());
    }

    @Override
    @Internal
    public Type withoutOptional() {
      List<Type> required = TypeLists.withoutOptional(attributes.values());
      if (required == null) {
        return optional.isEmpty() ? this : new ObjectType(attributes, Set.of());
      }
      return new ObjectType(attributes.withValues(required), Set.of());
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean conformsTo(Type constraint) {
      return constraint == Dynamic.ANY
          || constraint == this
          || (constraint instanceof ObjectType other
              && attributes.hasSameKeys(other.attributes)
              && TypeLists.conform(attributes.values(), other.attributes.values()));
    }

    @Override
    public String toString() {
      StringJoiner text = new StringJoiner(", ", "object({", "})");
      attributes.forEach((name, type) ->
          text.add(name + " = " + (optional.contains(name) ? "optional(" + type + ")" : type)));
      return text.toString();
    }
  }
}
