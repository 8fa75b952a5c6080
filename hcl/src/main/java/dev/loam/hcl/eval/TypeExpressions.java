package dev.loam.hcl.eval;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.FunctionCall;
import dev.loam.values.NameMap;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads type constraints, such as {@code list(object({ a = optional(string, "x") }))}. */
public final class TypeExpressions {
  private static final List<String> KEYWORDS = List.of("string", "number", "bool", "any");
  private static final List<String> CONSTRUCTORS = List.of("list", "set", "map", "object", "tuple");

  private final Diagnostics diagnostics;

  private TypeExpressions(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  /** A part that has an error counts as {@code any}. */
  public static TypeConstraint parse(Expression expression, Diagnostics diagnostics) {
    return new TypeExpressions(diagnostics).type(Expressions.asNative(expression));
  }

  // type = "string" | "number" | "bool" | "any" | ( "list" | "set" | "map" ) "(" type ")"
  //      | "object" "(" attributes ")" | "tuple" "(" elements ")"
  private TypeConstraint type(Expression expression) {
    String keyword = Expressions.asKeyword(expression);
    if (keyword != null) {
      return keyword(keyword, expression);
    }
    if (!(expression instanceof FunctionCall call)) {
      return invalid(
          "A type is a keyword such as string, or a constructor such as list(string), without"
              + " quotes.",
          expression.range());
    }
    String name = call.name();
    if (name.equals("optional")) {
      return invalid(
          "optional(...) belongs only directly on an attribute of an object type.",
          call.nameRange());
    }
    if (!CONSTRUCTORS.contains(name)) {
      String advice =
          KEYWORDS.contains(name)
              ? " Write it without parentheses."
              : Suggestions.hint(name, CONSTRUCTORS);
      return invalid("\"" + name + "\" is not a type constructor." + advice, call.nameRange());
    }
    if (call.arguments().size() != 1) {
      return invalid(
          usage(name), call.arguments().isEmpty() ? call.range() : call.arguments().get(1).range());
    }
    Expression argument = call.arguments().getFirst();
    return switch (name) {
      case "object" -> object(argument);
      case "tuple" -> tuple(argument);
      default -> {
        TypeConstraint element = type(argument);
        Type type =
            name.equals("list")
                ? Type.list(element.type())
                : name.equals("set") ? Type.set(element.type()) : Type.map(element.type());
        yield constraint(type, Map.of(), Map.of("", element));
      }
    };
  }

  private TypeConstraint keyword(String keyword, Expression expression) {
    return switch (keyword) {
      case "string" -> TypeConstraint.of(Type.STRING);
      case "number" -> TypeConstraint.of(Type.NUMBER);
      case "bool" -> TypeConstraint.of(Type.BOOL);
      case "any" -> TypeConstraint.ANY;
      default -> {
        String hint = Suggestions.hint(keyword, KEYWORDS);
        yield invalid(
            CONSTRUCTORS.contains(keyword)
                ? usage(keyword)
                : "No type is named \""
                    + keyword
                    + "\"."
                    + (hint.isEmpty()
                        ? " The simple types are string, number, bool and any."
                        : hint),
            expression.range());
      }
    };
  }

  // attributes = "{" { NAME "=" ( type | "optional" "(" type [ "," constant ] ")" ) } "}"
  private TypeConstraint object(Expression argument) {
    List<Expression.Item> items = Expressions.asMap(argument);
    if (items == null) {
      return invalid(usage("object"), argument.range());
    }
    Map<String, TypeConstraint> attributes = new HashMap<>();
    Map<String, Value> defaults = new HashMap<>();
    Set<String> optional = new HashSet<>();
    for (Expression.Item item : items) {
      String bare = Expressions.bareKey(item.key());
      String name = bare == null ? null : StringValue.normalize(bare);
      if (name == null) {
        invalid(
            "The attributes of an object type are plain names, without quotes.",
            item.key().range());
      } else if (attributes.containsKey(name)) {
        invalid("The attribute \"" + name + "\" is declared twice.", item.key().range());
      } else if (!(item.value() instanceof FunctionCall call && call.name().equals("optional"))) {
        attributes.put(name, type(item.value()));
      } else if (call.arguments().isEmpty() || call.arguments().size() > 2) {
        invalid(
            "optional takes a type and perhaps a default, as in optional(string, \"text\").",
            call.range());
      } else {
        TypeConstraint attribute = type(call.arguments().getFirst());
        attributes.put(name, attribute);
        optional.add(name);
        if (call.arguments().size() == 2) {
          defaults.put(name, defaultValue(call.arguments().get(1), attribute.type()));
        }
      }
    }
    NameMap<Type> types = NameMap.copyOf(attributes).mapValues((_, attribute) -> attribute.type());
    return constraint(new Type.ObjectType(types, optional), defaults, attributes);
  }

  private Value defaultValue(Expression expression, Type type) {
    try {
      return Conversions.convert(Evaluator.evaluate(expression, Scope.CONSTANT, diagnostics), type);
    } catch (ValueException e) {
      diagnostics.error(
          "Invalid default for an optional attribute",
          "The default does not fit the attribute's type: " + e.describe() + ".",
          expression.range());
      return Value.nullOf(type.withoutOptional());
    }
  }

  // elements = "[" { type } "]"
  private TypeConstraint tuple(Expression argument) {
    List<Expression> elements = Expressions.asList(argument);
    if (elements == null) {
      return invalid(usage("tuple"), argument.range());
    }
    Map<String, TypeConstraint> children = new LinkedHashMap<>();
    for (Expression element : elements) {
      children.put(String.valueOf(children.size()), type(element));
    }
    return constraint(
        Type.tuple(children.values().stream().map(TypeConstraint::type).toList()),
        Map.of(),
        children);
  }

  private static TypeConstraint constraint(
      Type type, Map<String, Value> defaults, Map<String, TypeConstraint> children) {
    Map<String, TypeConstraint> withDefaults = new HashMap<>(children);
    withDefaults.values().removeIf(child -> !child.hasDefaults());
    return new TypeConstraint(type, NameMap.copyOf(defaults), NameMap.copyOf(withDefaults));
  }

  private static String usage(String constructor) {
    String example =
        switch (constructor) {
          case "object" -> "{ name = string }";
          case "tuple" -> "[string, number]";
          default -> "string";
        };
    return constructor
        + " takes one argument that says what it holds, as in "
        + constructor
        + "("
        + example
        + ").";
  }

  private TypeConstraint invalid(String detail, Range range) {
    diagnostics.error("Invalid type", detail, range);
    return TypeConstraint.ANY;
  }
}
