package dev.loam.hcl;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.FunctionException;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.eval.Parameter;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.format.Formatter;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.Marks;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The names and functions that test expressions use, and short ways to run them. */
final class TestScope {
  private static final Function CONCAT =
      Function.builder("Joins strings.")
          .parameter("first", Type.STRING)
          .variadic(Parameter.of("more", Type.STRING))
          .returns(Type.STRING)
          .build((arguments, _) ->
              Value.of(arguments.stream().map(Value::asString).collect(Collectors.joining())));
  private static final Function REJECT =
      Function.builder("Fails, and quotes its argument.")
          .parameter("text", Type.STRING)
          .build((arguments, _) -> {
            throw new FunctionException(0, arguments.getFirst().asString() + " is bad");
          });
  private static final Value SECRET = Value.of("hunter2");

  static final Scope SCOPE =
      Scope.of(
          Map.of(
              "names", Value.list(Type.STRING, List.of(Value.of("a"), Value.of("b"))),
              "letters", Value.set(Type.STRING, List.of(Value.of("b"), Value.of("a"))),
              "server",
                  Value.object(
                      Map.of(
                          "name",
                          Value.of("web"),
                          "ports",
                          Value.tuple(List.of(Value.of(80), Value.of(443))))),
              "secret", SECRET.withMarks(Marks.SENSITIVE),
              "secrets", Value.tuple(List.of(SECRET)).withMarks(Marks.SENSITIVE),
              "someString", Value.unknown(Type.STRING),
              "someBool", Value.unknown(Type.BOOL),
              "someList", Value.unknown(Type.list(Type.STRING))),
          FunctionTable.of(
              Map.of("concat", CONCAT, "name::spaced::concat", CONCAT, "reject", REJECT)));

  private TestScope() {}

  static Expression parse(String source) {
    Diagnostics diagnostics = new Diagnostics();
    Expression expression = Hcl.parseExpression(new SourceFile("test", source), diagnostics);
    diagnostics.throwIfErrors();
    return expression;
  }

  static Body parseFile(String name, String source) {
    Diagnostics diagnostics = new Diagnostics();
    Body body = Hcl.parseFile(new SourceFile(name, source), diagnostics);
    diagnostics.throwIfErrors();
    return body;
  }

  static Value value(String source) {
    Diagnostics diagnostics = new Diagnostics();
    Value value = Evaluator.evaluate(parse(source), SCOPE, diagnostics);
    diagnostics.throwIfErrors();
    return value;
  }

  static List<Diagnostic> errors(String source) {
    Diagnostics diagnostics = new Diagnostics();
    Evaluator.evaluate(
        Hcl.parseExpression(new SourceFile("test", source), diagnostics), SCOPE, diagnostics);
    return diagnostics.list();
  }

  static String format(String source) {
    Diagnostics diagnostics = new Diagnostics();
    String formatted = Formatter.format(new SourceFile("main.tf", source), diagnostics);
    diagnostics.throwIfErrors();
    return formatted;
  }
}
