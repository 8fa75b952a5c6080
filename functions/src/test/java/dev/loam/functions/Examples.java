package dev.loam.functions;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.MappingValue;
import dev.loam.values.MarkedValue;
import dev.loam.values.NullValue;
import dev.loam.values.Refinement;
import dev.loam.values.SequenceValue;
import dev.loam.values.Type;
import dev.loam.values.UnknownValue;
import dev.loam.values.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Evaluates expressions and writes their results exactly: types, marks and refinements included.
 */
final class Examples {
  /** The unknowns that examples may use. */
  static final Map<String, Value> UNKNOWNS =
      Map.ofEntries(
          Map.entry("uAny", Value.DYNAMIC),
          Map.entry("uString", Value.unknown(Type.STRING)),
          Map.entry("uNumber", Value.unknown(Type.NUMBER)),
          Map.entry("uBool", Value.unknown(Type.BOOL)),
          Map.entry("uList", Value.unknown(Type.list(Type.STRING))),
          Map.entry("uSet", Value.unknown(Type.set(Type.STRING))),
          Map.entry("uMap", Value.unknown(Type.map(Type.STRING))),
          Map.entry("uTuple", Value.unknown(Type.tuple(List.of(Type.NUMBER, Type.STRING)))),
          Map.entry(
              "uObject", Value.unknown(Type.object(Map.of("a", Type.NUMBER, "b", Type.STRING)))));

  private Examples() {}

  static FunctionTable functions(Path folder) {
    return BuiltinFunctions.table(
        new FunctionContext(folder, Path.of("/home/someone"), true, null, FunctionTable.EMPTY));
  }

  static Value evaluate(String source, Scope scope, Diagnostics diagnostics) {
    Expression expression = Hcl.parseExpression(new SourceFile("example", source), diagnostics);
    if (diagnostics.hasErrors()) {
      throw new IllegalArgumentException("syntax error in " + source);
    }
    return Evaluator.evaluate(expression, scope, diagnostics);
  }

  /** The result of an expression, or the word "error". */
  static String result(String source, Scope scope) {
    Diagnostics diagnostics = new Diagnostics();
    Value value = evaluate(source, scope, diagnostics);
    return diagnostics.hasErrors() ? "error" : show(value);
  }

  static String show(Value value) {
    return switch (value) {
      case MarkedValue marked ->
          marked.marks().name().toLowerCase(Locale.ROOT) + "(" + show(marked.inner()) + ")";
      case NullValue _ -> value.type() == Type.ANY ? "null" : "null(" + value.type() + ")";
      case UnknownValue unknown -> "unknown(" + value.type() + show(unknown.refinement()) + ")";
      case SequenceValue sequence ->
          kind(value) + sequence.elements().stream().map(Examples::show).toList();
      case MappingValue mapping ->
          kind(value) + mapping.entries().mapValues((_, entry) -> show(entry));
      default -> value.toString();
    };
  }

  private static String kind(Value container) {
    return container.type() instanceof Type.CollectionType ? container.type().toString() : "";
  }

  private static String show(Refinement facts) {
    return (facts.notNull() ? ", not null" : "")
        + (facts.prefix().isEmpty() ? "" : ", starts " + Value.of(facts.prefix()))
        + (facts.lower() == null
            ? ""
            : (facts.lower().inclusive() ? ", >= " : ", > ") + facts.lower().value())
        + (facts.upper() == null
            ? ""
            : (facts.upper().inclusive() ? ", <= " : ", < ") + facts.upper().value())
        + (facts.minLength() == 0 ? "" : ", at least " + facts.minLength())
        + (facts.maxLength() == Refinement.UNBOUNDED ? "" : ", at most " + facts.maxLength());
  }
}
