package dev.loam.hcl.eval;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.FunctionCall;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates function calls. */
final class Calls {
  private final Evaluation evaluation;
  private final FunctionCall call;
  private final Function function;
  private final Scope scope;

  private Calls(Evaluation evaluation, FunctionCall call, Function function, Scope scope) {
    this.evaluation = evaluation;
    this.call = call;
    this.function = function;
    this.scope = scope;
  }

  static Value call(Evaluation evaluation, FunctionCall call, Scope scope) {
    Function function = scope.function(call.name());
    if (function != null) {
      return new Calls(evaluation, call, function, scope).run();
    }
    if (scope.isConstant()) {
      return evaluation.fail(
          "Function calls are not allowed here",
          () -> "This must be a constant, so it cannot call a function.",
          call.range(),
          null,
          scope);
    }
    String advice =
        call.name().startsWith("provider::")
            ? " A provider's functions need that provider in this module's required_providers."
            : "";
    return evaluation.fail(
        "Unknown function",
        () ->
            "No function is named \""
                + call.name()
                + "\"."
                + Suggestions.hint(call.name(), scope.functionNames())
                + advice,
        call.nameRange(),
        null,
        scope);
  }

  private Value run() {
    int before = evaluation.failureCount();
    List<Expression> arguments = call.expandsLast() ? expand() : call.arguments();
    if (arguments == null) {
      return Value.DYNAMIC;
    }
    if (!function.accepts(arguments.size())) {
      return wrongCount(arguments);
    }
    Function.SpecialForm form = function.specialForm();
    List<Value> values = new ArrayList<>(arguments.size());
    if (form == null) {
      for (Expression argument : arguments) {
        values.add(evaluation.value(argument, scope));
      }
    }
    if (evaluation.failureCount() > before) {
      return Value.DYNAMIC;
    }
    try {
      return form == null ? function.call(values) : form.apply(arguments, scope);
    } catch (FunctionException e) {

      return failed(
          e.argument(),
          e.mayReveal(values, scope.hidesValues())
              ? "the reason is not shown, because it could reveal a sensitive or ephemeral value"
              : quoting(values, String.valueOf(e.getMessage())));
    } catch (ValueException e) {
      return failed(-1, e.getMessage());
    }
  }

  /** A reason can quote only the arguments, so it is left alone unless they hold a secret. */
  private String quoting(List<Value> arguments, String reason) {
    String masked = scope.quote(reason);
    return masked.equals(reason) || scope.quote(arguments.toString()).equals(arguments.toString())
        ? reason
        : masked;
  }

  /** The arguments with the last one's elements in its place; null if those cannot be had. */
  private @Nullable List<Expression> expand() {
    Expression last = call.arguments().getLast();
    Value value = evaluation.value(last, scope);
    Type type = value.type();
    if (value.isNull() || type instanceof Type.Primitive || Type.isMapping(type)) {
      String found = value.isNull() ? "null" : Facts.kind(type);
      evaluation.fail(
          "Invalid expansion",
          "\"...\" expands a list, set or tuple, but this is " + found + ".",
          last,
          scope);
      return null;
    }
    if (!value.isKnown()) {
      return null;
    }
    List<Expression> arguments =
        new ArrayList<>(call.arguments().subList(0, call.arguments().size() - 1));
    for (Value element : value.elements()) {
      arguments.add(new Expression.Literal(element.withMarks(value.marks()), last.range()));
    }
    return arguments;
  }

  private Value wrongCount(List<Expression> arguments) {
    int wanted = function.parameters().size();
    boolean few = arguments.size() < wanted;
    Range whole = call.range();
    return evaluation.fail(
        few ? "Too few arguments" : "Too many arguments",
        () ->
            signature()
                + " takes "
                + (function.variadic() == null ? "" : "at least ")
                + Facts.count(wanted, "argument")
                + ", not "
                + arguments.size()
                + ".",
        few ? new Range(whole.file(), whole.end() - 1, whole.end()) : arguments.get(wanted).range(),
        null,
        scope);
  }

  private Value failed(int index, String reason) {
    String ending = reason.endsWith(".") || reason.endsWith("?") ? reason : reason + ".";
    if (index < 0
        || !(index < function.parameters().size() || function.variadic() != null)
        || call.arguments().isEmpty()) {
      return evaluation.fail(
          "Function call failed",
          () -> signature() + " failed: " + ending,
          call.range(),
          call,
          scope);
    }
    Expression argument = call.arguments().get(Math.min(index, call.arguments().size() - 1));
    return evaluation.fail(
        "Invalid function argument",
        () ->
            "The argument \""
                + function.parameterAt(index).name()
                + "\" of "
                + signature()
                + " is unsuitable: "
                + ending,
        argument.range(),
        argument,
        scope);
  }

  private String signature() {
    List<String> names =
        new ArrayList<>(function.parameters().stream().map(Parameter::name).toList());
    Parameter variadic = function.variadic();
    if (variadic != null) {
      names.add(variadic.name() + "...");
    }
    return call.name() + "(" + String.join(", ", names) + ")";
  }
}
