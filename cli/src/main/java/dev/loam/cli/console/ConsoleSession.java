package dev.loam.cli.console;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.tree.ModuleConfig;
import dev.loam.engine.eval.ModuleScope;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.FunctionCall;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.views.value.TypeText;
import dev.loam.views.value.ValueText;
import java.util.ArrayList;
import java.util.List;

/** Answers the console's lines from the root module's values. */
record ConsoleSession(ModuleScope module) {
  private static final String HELP =
      """
      Type an expression, such as var.region or length(aws_instance.web), to see its value.
      type(EXPRESSION) shows its type instead. Tab completes names.
      To leave, type exit or press Ctrl-D.\
      """;

  static boolean isExit(String line) {
    return line.strip().equals("exit");
  }

  /** Throws a {@link DiagnosticException} if the line has no value. */
  String answer(String line) {
    if (line.isBlank() || line.strip().equals("help")) {
      return line.isBlank() ? "" : HELP;
    }
    Diagnostics diagnostics = new Diagnostics();
    Expression expression =
        Hcl.parseExpression(new SourceFile("<console-input>", line), diagnostics);
    diagnostics.throwIfErrors();
    Expression typed =
        expression instanceof FunctionCall call
                && call.name().equals("type")
                && call.arguments().size() == 1
            ? call.arguments().getFirst()
            : null;
    // A reference that leads nowhere is an error even in a branch that is not taken.
    Expressions.references(expression).forEach(module::resolveChecked);
    Value value = Evaluator.evaluate(requireNonNullElse(typed, expression), module, diagnostics);
    diagnostics.throwIfErrors();
    return typed == null ? ValueText.of(value) : TypeText.of(value.type());
  }

  /** The names that could complete {@code word}. */
  List<String> completions(String word) {
    ModuleConfig root = module.frame().module();
    List<String> names =
        new ArrayList<>(
            List.of("path.module", "path.root", "path.cwd", "terraform.workspace", "type("));
    root.variables().keySet().forEach(name -> names.add("var." + name));
    root.locals().keySet().forEach(name -> names.add("local." + name));
    root.calls().keySet().forEach(name -> names.add("module." + name));
    root.resources().keySet().stream()
        .filter(name -> name.mode().isResource())
        .forEach(name -> names.add(name.toString()));
    module.functionNames().forEach(name -> names.add(name + "("));
    String parent = word.substring(0, Math.max(0, word.lastIndexOf('.')));
    Traversal traversal =
        parent.isEmpty() ? null : Hcl.parseTraversal(new SourceFile("", parent), new Diagnostics());
    if (traversal != null
        && Evaluator.attempt(new Expression.Reference(traversal), module) instanceof Value value
        && value.type() instanceof Type.ObjectType object) {
      object.attributes().keySet().forEach(name -> names.add(parent + "." + name));
    }
    return names.stream().filter(name -> name.startsWith(word)).toList();
  }
}
