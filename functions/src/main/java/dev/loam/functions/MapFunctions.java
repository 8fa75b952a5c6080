package dev.loam.functions;

import static dev.loam.functions.Definitions.STRING_LIST;
import static dev.loam.functions.Definitions.anything;
import static dev.loam.functions.Definitions.elementType;
import static dev.loam.functions.Definitions.marksOf;
import static dev.loam.functions.Definitions.neverNull;
import static dev.loam.functions.Definitions.refusal;
import static dev.loam.functions.Definitions.sequence;
import static dev.loam.functions.Definitions.shown;
import static dev.loam.functions.Definitions.stringList;
import static dev.loam.functions.Definitions.undefined;
import static dev.loam.functions.Definitions.wrongType;

import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.FunctionException;
import dev.loam.hcl.eval.Parameter;
import dev.loam.values.MappingValue;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.ObjectValue;
import dev.loam.values.Type;
import dev.loam.values.Type.ListType;
import dev.loam.values.Type.MapType;
import dev.loam.values.Type.ObjectType;
import dev.loam.values.Type.TupleType;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Functions of maps and objects. */
final class MapFunctions {
  private MapFunctions() {}

  static Function create(String name) {
    return switch (name) {
      case "keys" ->
          neverNull("Lists the keys of a map or object, in order.")
              .parameter(Parameter.of("inputMap", Type.ANY).orUnknown().orMarked())
              .build((arguments, _) -> keys(arguments.getFirst()).withMarks(marksOf(arguments)));
      case "values" ->
          neverNull("Lists the values of a map or object, in the order of their keys.")
              .parameter(Parameter.of("mapping", Type.ANY).orMarked())
              .returns(arguments -> valuesType(arguments.getFirst().type()))
              .build((arguments, type) ->
                  sequence(type, arguments.getFirst().entries().values())
                      .withMarks(marksOf(arguments)));
      case "lookup" ->
          Function.builder("Gives the value at a key, or a default if there is no such key.")
              .parameter(Parameter.of("inputMap", Type.ANY).orUnknown().orMarked())
              .parameter(Parameter.of("key", Type.STRING).orUnknown().orMarked())
              .variadic(anything("default"))
              .returns(MapFunctions::lookupType)
              .build((arguments, type) ->
                  lookup(arguments, type).withMarks(marksOf(arguments.subList(0, 2))));
      case "merge" ->
          neverNull("Combines maps or objects. Where keys repeat, the last value wins.")
              .variadic(Parameter.of("maps", Type.ANY).orNull().orDynamicType().orMarked())
              .returns(MapFunctions::mergeType)
              .build(MapFunctions::merge);
      case "transpose" ->
          neverNull("Swaps the keys and the values of a map of lists of strings.")
              .parameter("values", Type.map(STRING_LIST))
              .returns(Type.map(STRING_LIST))
              .build((arguments, _) -> transpose(arguments.getFirst()));
      case "zipmap" ->
          neverNull("Pairs a list of keys with a list of values.")
              .parameter(Parameter.of("keys", STRING_LIST).orMarked())
              .parameter(Parameter.of("values", Type.ANY).orMarked())
              .returns(arguments -> zipType(arguments.get(0), arguments.get(1).type()))
              .build(MapFunctions::zip);
      default -> throw undefined(name);
    };
  }

  private static void requireMapping(Type type, int index) {
    if (!Type.isMapping(type)) {
      throw wrongType(index, "a map or object", type);
    }
  }

  private static Value keys(Value mapping) {
    requireMapping(mapping.type(), 0);
    if (mapping.type() instanceof ObjectType object) {
      return Value.tuple(object.attributes().keySet().stream().map(Value::of).toList());
    }
    return mapping.isKnown()
        ? stringList(List.copyOf(mapping.entries().keySet()))
        : Value.unknown(STRING_LIST);
  }

  private static Type valuesType(Type type) {
    requireMapping(type, 0);
    return type instanceof ObjectType object
        ? Type.tuple(object.attributes().values())
        : Type.list(elementType(type));
  }

  private static Type lookupType(List<Value> arguments) {
    if (arguments.size() > 3) {
      throw refusal(3, "only one default may be given");
    }
    Type type = arguments.getFirst().type();
    requireMapping(type, 0);
    if (type instanceof ObjectType object) {
      if (!arguments.get(1).isKnown()) {
        return Type.ANY;
      }
      Type found = object.attributes().get(arguments.get(1).asString());
      return found != null ? found : fallback(arguments, Type.ANY).type();
    }
    if (arguments.size() == 3) {
      fallback(arguments, elementType(type));
    }
    return elementType(type);
  }

  private static Value lookup(List<Value> arguments, Type type) {
    if (!arguments.get(0).isKnown() || !arguments.get(1).isKnown()) {
      return Value.unknown(type);
    }
    Value found = arguments.getFirst().entries().get(arguments.get(1).asString());
    return found != null ? found : fallback(arguments, type);
  }

  private static Value fallback(List<Value> arguments, Type type) {
    if (arguments.size() < 3) {
      throw FunctionException.mindingMarks(
          1, "there is no key " + shown(arguments.get(1)) + ", and no default was given");
    }
    try {
      return Conversions.convert(arguments.get(2), type);
    } catch (ValueException failure) {
      throw FunctionException.mindingMarks(
          2, "it must suit the map's elements: " + failure.describe());
    }
  }

  private static Type mergeType(List<Value> arguments) {
    if (areObjects(arguments)) {
      return Type.ANY;
    }
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i).type() == Type.ANY) {
        return Type.ANY;
      }
      requireMapping(arguments.get(i).type(), i);
    }
    if (!arguments.isEmpty()
        && arguments.stream()
            .allMatch(argument -> argument.type().equals(arguments.getFirst().type()))) {
      return arguments.getFirst().type();
    }
    if (arguments.stream().allMatch(Value::isKnown)) {
      // The result will be an object, which carries its own type.
      return Type.ANY;
    }
    NameMap.Builder<Type> attributes = NameMap.builder();
    for (Value argument : arguments) {
      if (argument.isNull()) {
        continue;
      }
      if (argument.type() instanceof ObjectType object) {
        attributes.putAll(object.attributes());
      } else if (argument.isKnown()) {
        attributes.putAll(argument.entries().mapValues((_, element) -> element.type()));
      } else {
        return Type.ANY;
      }
    }
    return Type.object(attributes.build());
  }

  /** Their result is an object, which carries its own type, so theirs need not be worked out. */
  private static boolean areObjects(List<Value> arguments) {
    for (Value argument : arguments) {
      if (!(argument instanceof ObjectValue)) {
        return false;
      }
    }
    return true;
  }

  private static Value merge(List<Value> arguments, Type type) {
    NameMap.Builder<Value> entries = NameMap.builder();
    Marks marks = Marks.NONE;
    for (int i = 0; i < arguments.size(); i++) {
      if (!arguments.get(i).isNull()) {
        if (!(arguments.get(i) instanceof MappingValue)) {
          requireMapping(arguments.get(i).type(), i);
        }
        entries.putAll(arguments.get(i).entries());
        marks = marks.union(arguments.get(i).marks());
      }
    }
    return mapping(type, entries.build()).withMarks(marks);
  }

  private static Value mapping(Type type, NameMap<Value> entries) {
    return type instanceof MapType map ? Value.map(map.element(), entries) : Value.object(entries);
  }

  private static Value transpose(Value map) {
    if (!map.isWhollyKnown()) {
      return Value.unknown(map.type());
    }
    Map<String, List<String>> keysByValue = new HashMap<>();
    map.entries()
        .forEach((key, list) -> {
          if (list.isNull() || list.elements().stream().anyMatch(Value::isNull)) {
            throw refusal(0, "it must not hold a null");
          }
          list.elements()
              .forEach(element ->
                  keysByValue.computeIfAbsent(element.asString(), _ -> new ArrayList<>()).add(key));
        });
    return Value.map(
        STRING_LIST, NameMap.copyOf(keysByValue).mapValues((_, keys) -> stringList(keys)));
  }

  private static Type zipType(Value keys, Type values) {
    return switch (values) {
      case ListType list -> Type.map(list.element());
      case TupleType tuple ->
          keys.isWhollyKnown() ? Type.object(pair(keys.elements(), tuple.elements())) : Type.ANY;
      default -> throw wrongType(1, "a list or tuple", values);
    };
  }

  private static Value zip(List<Value> arguments, Type type) {
    Value keys = arguments.getFirst();
    return keys.isWhollyKnown()
        ? mapping(type, pair(keys.elements(), arguments.get(1).elements()))
            .withMarks(marksOf(arguments).union(keys.deepMarks()))
        : Value.unknown(type).withMarks(marksOf(arguments));
  }

  private static <T> NameMap<T> pair(List<Value> keys, List<T> values) {
    if (keys.size() != values.size()) {
      throw new FunctionException(
          "there are " + keys.size() + " keys for " + values.size() + " values");
    }
    NameMap.Builder<T> pairs = NameMap.builder();
    for (int i = 0; i < keys.size(); i++) {
      if (keys.get(i).isNull()) {
        throw new FunctionException(0, "key " + i + " is null");
      }
      pairs.put(keys.get(i).asString(), values.get(i));
    }
    return pairs.build();
  }
}
