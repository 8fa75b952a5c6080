package dev.loam.hcl.eval;

import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Accessor;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.Refinement;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.Type.*;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.List;

/** Evaluates references, attributes, indexes and splats. */
final class Accesses {
  private final Evaluation evaluation;
  private final Expression whole;
  private final Scope scope;

  private Accesses(Evaluation evaluation, Expression whole, Scope scope) {
    this.evaluation = evaluation;
    this.whole = whole;
    this.scope = scope;
  }

  static Value reference(Evaluation evaluation, Expression.Reference reference, Scope scope) {
    Traversal traversal = reference.traversal();
    Scope.Binding binding = scope.resolve(traversal);
    if (binding == null) {
      return unknownName(evaluation, traversal, scope);
    }
    return binding.stepsUsed() == traversal.steps().size()
        ? binding.value()
        : new Accesses(evaluation, reference, scope)
            .apply(binding.value(), traversal.steps(), binding.stepsUsed());
  }

  private static Value unknownName(Evaluation evaluation, Traversal traversal, Scope scope) {
    if (scope.isConstant()) {
      return evaluation.fail(
          "References are not allowed here",
          () ->
              "This must be a constant, so it cannot refer to anything. If it is meant as text, put"
                  + " it in double quotes.",
          traversal.range(),
          null,
          scope);
    }
    return evaluation.fail(
        "Unknown name",
        () ->
            "Nothing here is named \""
                + traversal.root()
                + "\"."
                + Suggestions.hint(traversal.root(), scope.names()),
        traversal.rootRange(),
        null,
        scope);
  }

  static Value access(Evaluation evaluation, Expression.Access access, Scope scope) {
    Accesses accesses = new Accesses(evaluation, access, scope);
    return access.source() instanceof Expression.Reference(Traversal collection)
            && scope.element(collection) instanceof Value element
        ? accesses.apply(element, access.accessors(), 1)
        : accesses.apply(evaluation.value(access.source(), scope), access.accessors(), 0);
  }

  private Value apply(Value source, List<? extends Accessor> accessors, int first) {
    Value value = source;
    for (int i = first; i < accessors.size(); i++) {
      Accessor accessor = accessors.get(i);
      value =
          switch (accessor) {
            case Traversal.Step step ->
                take(Lookup.step(value, step, scope.hidesValues()), accessor);
            case Accessor.ComputedIndex index ->
                take(index(value, evaluation.value(index.key(), scope)), accessor);
            case Accessor.Splat splat -> splat(value.unmarked(), splat).withMarks(value.marks());
          };
    }
    return value;
  }

  private Value take(Lookup lookup, Accessor accessor) {
    return switch (lookup) {
      case Lookup.Found found -> found.value();
      case Lookup.Missing missing ->
          evaluation.fail(missing.summary(), missing.detail(), accessor.range(), whole, scope);
    };
  }

  private Value splat(Value source, Accessor.Splat splat) {
    Type type = source.type();
    if (!Type.isSequence(type)) {
      return splatOfOne(source, splat);
    }
    if (source.isNull()) {
      return evaluation.fail(
          "Splat of a null value",
          () -> "This " + type.describe() + " is null, so it has no elements.",
          splat.range(),
          whole,
          scope);
    }
    if (!source.isKnown()) {
      Refinement known = Refinement.of(source);
      return Value.unknown(
          resultType(type, splat),
          Refinement.NOT_NULL.withLength(known.minLength(), known.maxLength()));
    }
    int failures = evaluation.failureCount();
    List<Value> results = new ArrayList<>(source.elements().size());
    for (Value element : source.elements()) {
      results.add(apply(element, splat.each(), 0));
    }
    if (evaluation.failureCount() > failures) {
      failures = evaluation.failureCount();
      Type resultType = resultType(type, splat);
      evaluation.forget(failures, evaluation.failureCount());
      return Value.unknown(resultType);
    }
    if (!(type instanceof CollectionType collection)) {
      return Value.tuple(results);
    }
    Type element =
        results.isEmpty() ? elementType(collection.element(), splat) : results.getFirst().type();
    return results.stream().allMatch(result -> result.type().equals(element))
        ? Value.list(element, results)
        : Value.tuple(results);
  }

  /** Anything but a sequence counts as a tuple of itself, or as an empty one if it is null. */
  private Value splatOfOne(Value source, Accessor.Splat splat) {
    if (source.isNull()) {
      return Value.tuple(List.of());
    }
    if (source.type().equals(Type.ANY)) {
      return Value.DYNAMIC;
    }
    Value result = apply(source, splat.each(), 0);
    return source.isKnown() || Refinement.of(source).notNull()
        ? Value.tuple(List.of(result))
        : Value.DYNAMIC;
  }

  private Type resultType(Type source, Accessor.Splat splat) {
    return source instanceof CollectionType collection
        ? Type.list(elementType(collection.element(), splat))
        : Type.tuple(
            ((TupleType) source)
                .elements().stream().map(element -> elementType(element, splat)).toList());
  }

  private Type elementType(Type element, Accessor.Splat splat) {
    return apply(Value.unknown(element), splat.each(), 0).type();
  }

  private Lookup index(Value source, Value key) {
    Lookup result = Lookup.index(source, key, scope.hidesValues());
    return result instanceof Lookup.Missing
            && key instanceof StringValue(String text)
            && !scope.quote(text).equals(text)
        ? Lookup.index(source, key, true)
        : result;
  }
}
