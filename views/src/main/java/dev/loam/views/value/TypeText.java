package dev.loam.views.value;

import dev.loam.values.Type;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Types as the console's {@code type} prints them. */
public final class TypeText {
  private static final String INDENT = "    ";

  private TypeText() {}

  public static String of(Type type) {
    return switch (type) {
      case Type.CollectionType collection ->
          collection.keyword() + "(" + element(collection.element()) + ")";
      case Type.TupleType tuple ->
          "tuple([" + members(tuple.elements().stream().map(TypeText::of)) + "])";
      case Type.ObjectType object ->
          "object({"
              + members(
                  object.attributes().entrySet().stream()
                      .map(entry -> entry.getKey() + ": " + of(entry.getValue())))
              + "})";
      default -> type == Type.ANY ? "dynamic" : type.toString();
    };
  }

  private static String element(Type type) {
    return type instanceof Type.ObjectType || type instanceof Type.TupleType
        ? members(Stream.of(of(type)))
        : of(type);
  }

  private static String members(Stream<String> members) {
    String lines =
        members
            .map(member -> "\n" + INDENT + member.replace("\n", "\n" + INDENT) + ",")
            .collect(Collectors.joining());
    return lines.isEmpty() ? "" : lines + "\n";
  }
}
