package dev.loam.hcl.eval;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.Internal;
import dev.loam.values.Marks;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A function that expressions can call.
 *
 * @param refine adds to an unknown result what holds for every result
 * @param specialForm if present, what the evaluator calls instead, with the arguments unevaluated
 */
public record Function(
    String description,
    List<Parameter> parameters,
    @Nullable Parameter variadic,
    ReturnType returnType,
    @Internal UnaryOperator<Value> refine,
    Implementation implementation,
    @Internal @Nullable SpecialForm specialForm) {
  @Internal
  public Function {}

  /** Gives the result's type. Its arguments may be unknown whatever the parameters allow. */
  public interface ReturnType {
    Type of(List<Value> arguments);
  }

  /** Computes the result, or throws {@link FunctionException} or {@link ValueException}. */
  public interface Implementation {
    Value apply(List<Value> arguments, Type returnType);
  }

  /** Decides for itself how, and whether, each argument is evaluated. */
  @Internal
  public interface SpecialForm {
    Value apply(List<Expression> arguments, Scope scope);
  }

  public static Builder builder(String description) {
    return new Builder(description);
  }

  /** The parameter that takes an argument. */
  Parameter parameterAt(int index) {
    return index < parameters.size() ? parameters.get(index) : Objects.requireNonNull(variadic);
  }

  public boolean accepts(int argumentCount) {
    return argumentCount == parameters.size()
        || (variadic != null && argumentCount > parameters.size());
  }

  /**
   * Converts the arguments, deals with nulls, unknowns and marks as the parameters ask, and calls.
   */
  public Value call(List<Value> given) {
    if (!accepts(given.size())) {
      throw new FunctionException("the number of arguments is wrong");
    }
    List<Value> arguments = new ArrayList<>(given.size());
    Marks marks = Marks.NONE;
    boolean unknown = false;
    boolean untyped = false;
    for (int i = 0; i < given.size(); i++) {
      Parameter parameter = parameterAt(i);
      Value argument = convert(given.get(i), i);
      if (argument.isNull() && !parameter.allowNull()) {
        throw FunctionException.quotingNothing(i, "it must not be null");
      }
      unknown |= !argument.isKnown() && !parameter.allowUnknown();
      untyped |=
          !parameter.allowDynamicType()
              && (!argument.isKnown() || argument.isNull())
              && argument.type().equals(Type.ANY);
      if (argument.containsMarks() && !parameter.allowMarked()) {
        marks = marks.union(argument.deepMarks());
        argument = argument.unmarkedDeep();
      }
      arguments.add(argument);
    }
    if (untyped) {
      return Value.DYNAMIC.withMarks(marks);
    }
    Type type = returnType.of(arguments);
    Value result = unknown ? Value.unknown(type) : implementation.apply(arguments, type);
    if (!result.isKnown() && !result.type().equals(Type.ANY)) {
      result = refine.apply(result.unmarked()).withMarks(result.marks());
    }
    return result.withMarks(marks);
  }

  private Value convert(Value argument, int index) {
    try {
      return Conversions.convert(argument, parameterAt(index).type());
    } catch (ValueException e) {
      throw FunctionException.quotingNothing(
          index, argument.containsMarks() ? e.getMessage() : e.describe());
    }
  }

  /** Puts a function together. The result's type is undecided unless one is given. */
  public static final class Builder {
    private final String description;
    private final List<Parameter> parameters = new ArrayList<>();
    private @Nullable Parameter variadic;
    private ReturnType returnType = _ -> Type.ANY;
    private UnaryOperator<Value> refine = UnaryOperator.identity();

    private Builder(String description) {
      this.description = description;
    }

    public Builder parameter(Parameter parameter) {
      parameters.add(parameter);
      return this;
    }

    public Builder parameter(String name, Type type) {
      return parameter(Parameter.of(name, type));
    }

    public Builder variadic(Parameter parameter) {
      variadic = parameter;
      return this;
    }

    public Builder returns(Type type) {
      return returns(_ -> type);
    }

    public Builder returns(ReturnType fromArguments) {
      returnType = fromArguments;
      return this;
    }

    @Internal
    public Builder refine(UnaryOperator<Value> unknownResult) {
      refine = unknownResult;
      return this;
    }

    public Function build(Implementation implementation) {
      return new Function(
          description, List.copyOf(parameters), variadic, returnType, refine, implementation, null);
    }

    /** A function of unevaluated arguments. Called with values, it sees them as literals. */
    @Internal
    public Function buildSpecialForm(SpecialForm form) {
      Range nowhere = new Range(new SourceFile("<argument>", ""), 0, 0);
      Implementation withValues =
          (arguments, _) ->
              form.apply(
                  arguments.stream()
                      .<Expression>map(value -> new Expression.Literal(value, nowhere))
                      .toList(),
                  Scope.CONSTANT);
      return new Function(
          description, List.copyOf(parameters), variadic, returnType, refine, withValues, form);
    }
  }
}
