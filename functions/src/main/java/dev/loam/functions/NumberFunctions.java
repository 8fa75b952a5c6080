package dev.loam.functions;

import static dev.loam.functions.Definitions.neverNull;
import static dev.loam.functions.Definitions.refusal;
import static dev.loam.functions.Definitions.undefined;
import static dev.loam.functions.Definitions.whole;
import static dev.loam.functions.Definitions.wrongType;
import static dev.loam.values.Type.isSequence;

import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.Parameter;
import dev.loam.values.NumberValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.convert.Conversions;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.UnaryOperator;

/** Arithmetic. */
final class NumberFunctions {
  private static final int MAX_RANGE = 1024;

  private NumberFunctions() {}

  static Function create(String name) {
    return switch (name) {
      case "abs" -> unary("Gives a number without its sign.", NumberValue::abs);
      case "ceil" -> unary("Rounds up to a whole number.", number -> rounded(number.ceiling()));
      case "floor" -> unary("Rounds down to a whole number.", number -> rounded(number.floor()));
      case "log" ->
          inDoubles(
              "Gives the logarithm of a number in a base.",
              "base",
              (x, base) -> Doubles.log(x) / Doubles.log(base));
      case "pow" -> inDoubles("Raises a number to a power.", "power", Doubles::pow);
      case "max" -> extreme("Gives the largest of the numbers.", 1);
      case "min" -> extreme("Gives the smallest of the numbers.", -1);
      case "parseint" ->
          neverNull("Reads a whole number written in a base from 2 to 62.")
              .parameter("number", Type.ANY)
              .parameter("base", Type.NUMBER)
              .returns(NumberFunctions::parsedType)
              .build((arguments, _) ->
                  parseInteger(arguments.getFirst().asString(), whole(arguments, 1)));
      case "range" ->
          neverNull("Counts from a start up to, but not including, a limit.")
              .variadic(Parameter.of("params", Type.NUMBER))
              .returns(Type.list(Type.NUMBER))
              .build((arguments, _) -> range(arguments));
      case "signum" ->
          neverNull("Gives -1, 0 or 1 for a negative, zero or positive whole number.")
              .parameter("num", Type.NUMBER)
              .returns(Type.NUMBER)
              .build((arguments, _) -> Value.of(Long.signum(whole(arguments, 0))));
      case "sum" ->
          neverNull("Adds up the numbers in a list, set or tuple.")
              .parameter("list", Type.ANY)
              .returns(Type.NUMBER)
              .build((arguments, _) -> sum(arguments.getFirst()));
      default -> throw undefined(name);
    };
  }

  private static Function unary(String description, UnaryOperator<NumberValue> operation) {
    return neverNull(description)
        .parameter("num", Type.NUMBER)
        .returns(Type.NUMBER)
        .build((arguments, _) -> operation.apply(arguments.getFirst().asNumber()));
  }

  /** Rounding keeps the precision but not the sign of zero. */
  private static NumberValue rounded(NumberValue number) {
    return number.signum() == 0 ? number.abs() : number;
  }

  private static Function inDoubles(
      String description, String second, DoubleBinaryOperator operation) {
    return neverNull(description)
        .parameter("num", Type.NUMBER)
        .parameter(second, Type.NUMBER)
        .returns(Type.NUMBER)
        .build((arguments, _) ->
            NumberValue.of(
                operation.applyAsDouble(asDouble(arguments, 0), asDouble(arguments, 1))));
  }

  private static double asDouble(List<Value> arguments, int index) {
    NumberValue number = arguments.get(index).asNumber();
    double value = number.toDouble();
    if (Double.isInfinite(value) && !number.isInfinite()) {
      throw refusal(index, "it must lie between -1.8e308 and 1.8e308");
    }
    return value;
  }

  private static Function extreme(String description, int direction) {
    return neverNull(description)
        .variadic(Parameter.of("numbers", Type.NUMBER))
        .returns(Type.NUMBER)
        .build((arguments, _) ->
            arguments.stream()
                .map(Value::asNumber)
                .reduce(
                    (best, next) -> Integer.signum(next.compareTo(best)) == direction ? next : best)
                .orElseThrow(() -> refusal("at least one number is needed")));
  }

  private static Type parsedType(List<Value> arguments) {
    if (arguments.getFirst().type() != Type.STRING) {
      throw wrongType(0, "a string", arguments.getFirst().type());
    }
    return Type.NUMBER;
  }

  private static Value parseInteger(String text, long base) {
    if (base < 2 || base > 62) {
      throw refusal(1, "the base must be from 2 to 62");
    }
    String digits = text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
    if (digits.isEmpty() || digits.length() > NumberValue.MAX_DECIMAL_EXPONENT) {
      throw refusal(0, "it must have from 1 to " + NumberValue.MAX_DECIMAL_EXPONENT + " digits");
    }
    BigInteger value = BigInteger.ZERO;
    for (int i = 0; i < digits.length(); i++) {
      int digit =
          "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
              .indexOf(digits.charAt(i));
      // Up to base 36, capitals stand for the same digits as small letters.
      digit -= base <= 36 && digit >= 36 ? 26 : 0;
      if (digit < 0 || digit >= base) {
        throw refusal(0, "it is not a whole number in the given base");
      }
      value = value.multiply(BigInteger.valueOf(base)).add(BigInteger.valueOf(digit));
    }
    return NumberValue.of(text.startsWith("-") ? value.negate() : value);
  }

  private static Value range(List<Value> arguments) {
    if (arguments.isEmpty() || arguments.size() > 3) {
      throw refusal("it takes a limit, a start and a limit, or a start, a limit and a step");
    }
    NumberValue start = arguments.size() == 1 ? NumberValue.ZERO : arguments.getFirst().asNumber();
    NumberValue limit = arguments.get(arguments.size() == 1 ? 0 : 1).asNumber();
    NumberValue step =
        arguments.size() == 3
            ? arguments.get(2).asNumber()
            : Value.of(limit.compareTo(start) < 0 ? -1 : 1);
    int direction = step.signum() < 0 ? -1 : 1;
    if (Integer.signum(start.compareTo(limit)) == direction) {
      throw refusal(1, "the step leads away from the limit");
    }
    List<Value> numbers = new ArrayList<>();
    for (NumberValue next = start;
        Integer.signum(limit.compareTo(next)) == direction && !next.equals(limit);
        next = next.add(step)) {
      if (numbers.size() == MAX_RANGE) {
        throw refusal("the result would have more than " + MAX_RANGE + " numbers");
      }
      numbers.add(next);
    }
    return Value.list(Type.NUMBER, numbers);
  }

  private static Value sum(Value list) {
    if (!isSequence(list.type())) {
      throw wrongType(0, "a list, set or tuple", list.type());
    }
    if (list.elements().isEmpty()) {
      throw refusal(0, "it must have at least one element");
    }
    if (!list.isWhollyKnown()) {
      return Value.unknown(Type.NUMBER);
    }
    return list.elements().stream()
        .map(NumberFunctions::addend)
        .reduce(NumberValue::add)
        .orElseThrow();
  }

  private static NumberValue addend(Value element) {
    if (element.isNull()) {
      throw refusal(0, "it must not hold a null");
    }
    return Conversions.convert(element, Type.NUMBER).asNumber();
  }
}
