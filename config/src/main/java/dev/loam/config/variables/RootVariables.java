package dev.loam.config.variables;

import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Variable;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.format.Literals;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Reads the given values as the root module's declarations ask. */
public final class RootVariables {
  private static final int NAMED_WARNINGS = 2;

  private RootVariables() {}

  /** The declared variables that were set. No range that comes out shows a secret's text. */
  public static NameMap<InputValue> resolve(
      ModuleConfig root, Map<String, RawVariable> given, Diagnostics diagnostics) {
    reportUndeclared(root.variables(), given, diagnostics);
    return read(root.variables(), given, _ -> true, diagnostics);
  }

  /** The values of the chosen variables, as far as they were set. */
  public static NameMap<InputValue> read(
      NameMap<Variable> declared,
      Map<String, RawVariable> given,
      Predicate<Variable> chosen,
      Diagnostics diagnostics) {
    Map<SourceFile, SourceFile> quotable = new HashMap<>();
    NameMap.Builder<InputValue> values = NameMap.builder();
    for (Variable variable : declared.values()) {
      switch (chosen.test(variable) ? given.get(variable.name()) : null) {
        case null -> {}
        case RawVariable.Text text ->
            values.put(
                variable.name(),
                new InputValue(parse(variable, text, diagnostics), text.origin(), null));
        case RawVariable.Written written -> {
          Range range = written.expression().range();
          SourceFile copy =
              quotable.computeIfAbsent(
                  range.file(), file -> Redaction.hide(file, secrets(declared, given, file)));
          Value value =
              evaluate(variable, written.expression(), copy, new Diagnostics(), diagnostics);
          values.put(
              variable.name(),
              new InputValue(value, written.origin(), Redaction.move(range, copy)));
        }
      }
    }
    return values.build();
  }

  /** The variables that have neither a value nor a default, in order of name. */
  public static List<Variable> missing(ModuleConfig root, Map<String, RawVariable> given) {
    return root.variables().values().stream()
        .filter(variable -> variable.defaultValue() == null && !given.containsKey(variable.name()))
        .toList();
  }

  private static List<Range> secrets(
      NameMap<Variable> declared, Map<String, RawVariable> given, SourceFile file) {
    List<Range> secrets = new ArrayList<>();
    given.forEach((name, raw) -> {
      Variable variable = declared.get(name);
      if (raw instanceof RawVariable.Written(Expression expression)
          && (variable == null || variable.marks() != Marks.NONE)
          && expression.range().file().equals(file)) {
        secrets.add(expression.range());
      }
    });
    return secrets;
  }

  private static Value parse(Variable variable, RawVariable.Text text, Diagnostics diagnostics) {
    if (!variable.typed() || variable.type().type() instanceof Type.Primitive) {
      return Value.of(text.text());
    }
    SourceFile file = new SourceFile("<value for var." + variable.name() + ">", text.text());
    Range whole = new Range(file, 0, file.text().length());
    Diagnostics problems = new Diagnostics();
    Expression expression = Hcl.parseExpression(file, problems);
    return evaluate(
        variable,
        expression,
        Redaction.hide(file, variable.marks() == Marks.NONE ? List.of() : List.of(whole)),
        problems,
        diagnostics);
  }

  private static Value evaluate(
      Variable variable,
      Expression expression,
      SourceFile quotable,
      Diagnostics problems,
      Diagnostics diagnostics) {
    Value value = Evaluator.evaluate(expression, Scope.CONSTANT, problems);
    for (Diagnostic problem : problems.list()) {
      String hidden =
          "The value for \""
              + variable.name()
              + "\" is not a valid constant. It is secret, so no more is shown.";
      diagnostics.add(
          Redaction.move(
              variable.marks() == Marks.NONE
                  ? problem
                  : Diagnostic.error(problem.summary(), hidden, problem.range()),
              quotable));
    }
    return value;
  }

  private static void reportUndeclared(
      NameMap<Variable> declared, Map<String, RawVariable> given, Diagnostics diagnostics) {
    int inFiles = 0;
    for (Map.Entry<String, RawVariable> entry : NameMap.copyOf(given).entrySet()) {
      String name = entry.getKey();
      RawVariable raw = entry.getValue();
      boolean error =
          raw instanceof RawVariable.Text text && text.source() == RawVariable.Source.ARGUMENT;
      if (!declared.containsKey(name)
          && (error || (raw instanceof RawVariable.Written && inFiles++ < NAMED_WARNINGS))) {
        Diagnostic problem =
            Diagnostic.error(
                "Value for an undeclared variable",
                Literals.quote(name)
                    + " is set "
                    + raw.origin()
                    + ", but the root module has no variable of that name."
                    + Suggestions.hint(name, declared.keySet()));
        diagnostics.add(error ? problem : problem.asWarning());
      }
    }
    if (inFiles > NAMED_WARNINGS) {
      diagnostics.warning(
          "More values for undeclared variables",
          "Variable files set "
              + (inFiles - NAMED_WARNINGS)
              + " more that the root module does not declare.",
          null);
    }
  }
}
