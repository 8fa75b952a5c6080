package dev.loam.functions;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;

/**
 * The library's short way in: it parses HCL, and evaluates it with the built-in functions. A
 * mistake in the HCL is a {@link DiagnosticException}. An instance is immutable, and any thread may
 * use it.
 */
public final class Interpreter {
  private final Path folder;
  private final NameMap<Value> names;
  private final NameMap<Function> functions;
  private final Scope scope;

  private Interpreter(Path folder, NameMap<Value> names, NameMap<Function> functions) {
    this.folder = folder;
    this.names = names;
    this.functions = functions;
    FunctionContext context =
        new FunctionContext(folder, null, false, Instant.now(), FunctionTable.of(functions));
    scope = Scope.of(names, BuiltinFunctions.table(context));
  }

  /**
   * Relative paths, in {@link #parse} and in functions such as {@code file}, start at the folder.
   */
  public static Interpreter in(Path folder) {
    return new Interpreter(folder.toAbsolutePath(), NameMap.of(), NameMap.of());
  }

  /** This interpreter with one more name that expressions may use. */
  public Interpreter with(String name, Value value) {
    return new Interpreter(folder, names.with(name, value), functions);
  }

  /** This interpreter with one more function, which must not have a built-in one's name. */
  public Interpreter withFunction(String name, Function function) {
    if (!functions.containsKey(name) && scope.function(name) != null) {
      throw new IllegalArgumentException(name + " is a built-in function");
    }
    return new Interpreter(folder, names, functions.with(name, function));
  }

  /** Reads a file: as JSON if its name ends in ".json", and otherwise as native syntax. */
  public Body parse(Path file) throws IOException {
    Diagnostics diagnostics = new Diagnostics();
    SourceFile source = SourceFile.read(file.toString(), folder.resolve(file), diagnostics);
    if (source == null) {
      throw new DiagnosticException(diagnostics.list());
    }
    return checked(Hcl.parseFile(source, diagnostics), diagnostics);
  }

  public Value evaluate(String expression) {
    Diagnostics diagnostics = new Diagnostics();
    SourceFile source = new SourceFile("<expression>", expression);
    return evaluate(checked(Hcl.parseExpression(source, diagnostics), diagnostics));
  }

  public Value evaluate(Expression expression) {
    Diagnostics diagnostics = new Diagnostics();
    return checked(Evaluator.evaluate(expression, scope, diagnostics), diagnostics);
  }

  /** An object of a body's arguments. The body must hold no blocks. */
  public Value evaluate(Body body) {
    Diagnostics diagnostics = new Diagnostics();
    NameMap.Builder<Value> values = NameMap.builder();
    body.attributes(diagnostics)
        .forEach((name, argument) ->
            values.put(name, Evaluator.evaluate(argument.expression(), scope, diagnostics)));
    return checked(Value.object(values.build()), diagnostics);
  }

  private static <T> T checked(T result, Diagnostics diagnostics) {
    diagnostics.throwIfErrors();
    return result;
  }
}
