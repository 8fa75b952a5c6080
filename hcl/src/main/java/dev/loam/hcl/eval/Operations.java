package dev.loam.hcl.eval;

import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expression.Operand;
import dev.loam.hcl.syntax.Operator;
import dev.loam.values.NumberValue;
import dev.loam.values.Refinement;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.Values;
import org.jspecify.annotations.Nullable;

/** Evaluates unary and binary operators. */
final class Operations {
  private static final String OPERAND = "operand";
  private static final Value SOME_BOOL = Value.unknown(Type.BOOL, Refinement.NOT_NULL);
  private static final Value SOME_NUMBER = Value.unknown(Type.NUMBER, Refinement.NOT_NULL);

  private final Evaluation evaluation;
  private final Expression.Operation operation;
  private final Scope scope;

  /** The failure counts before the whole operation, and before its latest right operand. */
  private final int beforeLeft;

  private int beforeRight;

  private Operations(Evaluation evaluation, Expression.Operation operation, Scope scope) {
    this.evaluation = evaluation;
    this.operation = operation;
    this.scope = scope;
    this.beforeLeft = evaluation.failureCount();
  }

  static Value unary(Evaluation evaluation, Expression.Unary unary, Scope scope) {
    Type type = unary.operator() == Operator.NOT ? Type.BOOL : Type.NUMBER;
    Value operand =
        evaluation.require(
            evaluation.value(unary.operand(), scope), type, OPERAND, unary.operand(), scope);
    if (operand == null) {
      return Value.unknown(type);
    }
    Value plain = operand.unmarked();
    Value result =
        unary.operator() == Operator.NOT
            ? not(plain)
            : plain.isKnown() ? plain.asNumber().negate() : SOME_NUMBER;
    // As in Terraform, the marks show only once the operand is known.
    return plain.isKnown() ? result.withMarks(operand.marks()) : result;
  }

  static Value binary(Evaluation evaluation, Expression.Operation operation, Scope scope) {
    Operations operations = new Operations(evaluation, operation, scope);
    Value value = evaluation.value(operation.first(), scope);
    for (Operand operand : operation.rest()) {
      operations.beforeRight = evaluation.failureCount();
      Value right = evaluation.value(operand.expression(), scope);
      value =
          operations
              .apply(value.unmarked(), operand, right.unmarked())
              .withMarks(value.marks().union(right.marks()));
    }
    return value;
  }

  private Value apply(Value left, Operand operand, Value right) {
    return switch (operand.operator()) {
      case EQUAL, NOT_EQUAL -> {
        Value equal = Values.equal(left.unmarkedDeep(), right.unmarkedDeep());
        Value result =
            operand.operator() == Operator.NOT_EQUAL
                ? not(equal)
                : equal.isKnown() ? equal : SOME_BOOL;
        yield result.withMarks(left.deepMarks().union(right.deepMarks()));
      }
      case AND, OR -> logical(left, operand, right);
      default -> numeric(left, operand, right);
    };
  }

  /** An operand that decides the result hides the other's failures, on whichever side it is. */
  private Value logical(Value leftValue, Operand operand, Value rightValue) {
    Value left = evaluation.convert(leftValue, Type.BOOL, OPERAND, operation.first(), scope);
    Value right = evaluation.convert(rightValue, Type.BOOL, OPERAND, operand.expression(), scope);
    if (left == null || right == null) {
      return Value.unknown(Type.BOOL);
    }
    // Terraform takes null for false here, unless that would be the result of an "or".
    boolean deciding = operand.operator() == Operator.OR;
    if (left.isKnown() && left.equals(Value.TRUE) == deciding) {
      evaluation.forget(beforeRight, evaluation.failureCount());
      return Value.of(deciding);
    }
    if (right.isKnown() && right.equals(Value.TRUE) == deciding) {
      evaluation.forget(beforeLeft, beforeRight);
      return Value.of(deciding);
    }
    if (!left.isKnown() && beforeLeft == beforeRight) {
      evaluation.forget(beforeRight, evaluation.failureCount());
    }
    if (!left.isKnown() || !right.isKnown()) {
      return SOME_BOOL;
    }
    boolean leftUsable =
        evaluation.require(left, Type.BOOL, OPERAND, operation.first(), scope) != null;
    boolean rightUsable =
        evaluation.require(right, Type.BOOL, OPERAND, operand.expression(), scope) != null;
    return leftUsable && rightUsable ? Value.of(!deciding) : Value.unknown(Type.BOOL);
  }

  private Value numeric(Value leftValue, Operand operand, Value rightValue) {
    Operator operator = operand.operator();
    boolean comparison = operator.precedence() == Operator.LESS.precedence();
    Value left = evaluation.require(leftValue, Type.NUMBER, OPERAND, operation.first(), scope);
    Value right = evaluation.require(rightValue, Type.NUMBER, OPERAND, operand.expression(), scope);
    if (left == null || right == null) {
      return Value.unknown(comparison ? Type.BOOL : Type.NUMBER);
    }
    if (comparison) {
      boolean less = operator == Operator.LESS || operator == Operator.LESS_OR_EQUAL;
      Value strict = less ? less(left, right) : less(right, left);
      return operator == Operator.LESS || operator == Operator.GREATER
          ? strict
          : or(strict, Values.equal(left, right));
    }
    if (!(left instanceof NumberValue a && right instanceof NumberValue b)) {
      return SOME_NUMBER;
    }
    try {
      return switch (operator) {
        case ADD -> a.add(b);
        case SUBTRACT -> a.subtract(b);
        case MULTIPLY -> a.multiply(b);
        case DIVIDE -> a.divide(b);
        default -> a.modulo(b);
      };
    } catch (ValueException e) {
      evaluation.fail(
          "Arithmetic failed",
          "The result of \"" + operator.symbol() + "\" cannot be computed: " + e.getMessage() + ".",
          operation,
          scope);
      return Value.unknown(Type.NUMBER);
    }
  }

  /** Unknowns compare by their bounds, where those do not touch. */
  private static Value less(Value left, Value right) {
    if (left instanceof NumberValue a && right instanceof NumberValue b) {
      return Value.of(a.compareTo(b) < 0);
    }
    Refinement a = Refinement.of(left);
    Refinement b = Refinement.of(right);
    return below(a.upper(), b.lower())
        ? Value.TRUE
        : below(b.upper(), a.lower()) ? Value.FALSE : SOME_BOOL;
  }

  private static boolean below(Refinement.@Nullable Bound low, Refinement.@Nullable Bound high) {
    return low != null && high != null && low.value().compareTo(high.value()) < 0;
  }

  private static Value or(Value a, Value b) {
    return a.equals(Value.TRUE) || b.equals(Value.TRUE)
        ? Value.TRUE
        : a.isKnown() && b.isKnown() ? Value.FALSE : SOME_BOOL;
  }

  private static Value not(Value bool) {
    return bool.isKnown() ? Value.of(!bool.asBoolean()) : SOME_BOOL;
  }
}
