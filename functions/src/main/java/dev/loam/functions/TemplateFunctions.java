package dev.loam.functions;

import static dev.loam.functions.Definitions.anything;
import static dev.loam.functions.Definitions.neverNull;
import static dev.loam.functions.Definitions.notNull;
import static dev.loam.functions.Definitions.shown;
import static dev.loam.functions.Definitions.undefined;
import static dev.loam.functions.Definitions.wrongType;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.FunctionException;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.eval.Parameter;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.MappingValue;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Refinement;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.convert.Conversions;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Functions that render a template with the given variables and nothing else in scope. */
final class TemplateFunctions {
  private static final int CACHED_TEMPLATES = 64;

  private final FunctionTable functions;
  private final Map<List<String>, Expression> parsed = new ConcurrentHashMap<>();

  private TemplateFunctions(FunctionTable table) {
    functions = new WithoutTemplates(table);
  }

  static Function create(String name, FileAccess files, FunctionTable table) {
    TemplateFunctions templates = new TemplateFunctions(table);
    return switch (name) {
      case "templatefile" ->
          Function.builder("Renders a template file with the given variables.")
              .parameter(Parameter.of("path", Type.STRING).orUnknown().orMarked())
              .parameter(Parameter.of("vars", Type.ANY).orUnknown().orMarked())
              .build((arguments, _) ->
                  templates
                      .renderFile(files, arguments.get(0), arguments.get(1))
                      .withMarks(Value.tuple(arguments).deepMarks()));
      case "templatestring" ->
          neverNull("Renders a template held in a string with the given variables.")
              .parameter("template", Type.STRING)
              .parameter("vars", Type.ANY)
              .returns(Type.STRING)
              .buildSpecialForm(templates::renderString);
      default -> throw undefined(name);
    };
  }

  private Value renderFile(FileAccess files, Value path, Value variables) {
    if (!path.isKnown() || !variables.isKnown()) {
      return Value.DYNAMIC;
    }
    return render(
        path.marks() == Marks.NONE ? path.asString() : path.toString(),
        files.readText(path),
        path.marks(),
        variables);
  }

  private Value renderString(List<Expression> arguments, Scope scope) {
    Expression source = Expressions.asNative(arguments.getFirst());

    if (source instanceof Expression.Literal || source instanceof Expression.Template) {
      throw new FunctionException(
          0,
          "it must refer to a string defined elsewhere, such as a local value; a template written"
              + " in place is rendered before the call");
    }
    Diagnostics diagnostics = new Diagnostics();
    Value template = Evaluator.evaluate(source, scope, diagnostics);
    Failures.blame(0, diagnostics);
    Value variables = Evaluator.evaluate(arguments.get(1), scope, diagnostics);
    Failures.blame(1, diagnostics);
    Marks marks = template.marks().union(variables.deepMarks());
    if (template.isNull() || variables.isNull()) {
      throw new FunctionException(template.isNull() ? 0 : 1, "it must not be null");
    }
    if (!template.isKnown() || !variables.isKnown()) {
      return Value.unknown(
              variables.type() == Type.ANY ? Type.ANY : Type.STRING, Refinement.NOT_NULL)
          .withMarks(marks);
    }
    if (template.type() != Type.STRING) {
      throw wrongType(0, "a string", template.type());
    }
    Value result = render("<template>", template.asString(), template.marks(), variables);
    if (!Conversions.possible(result.type(), Type.STRING)) {
      throw new FunctionException(
          "the template must give a string, not " + result.type().describe());
    }
    Value text = Conversions.convert(result, Type.STRING);
    return (text.isKnown() ? text : notNull(text)).withMarks(marks);
  }

  private Value render(String name, String text, Marks textMarks, Value variables) {
    if (!(variables.unmarked() instanceof MappingValue mapping)) {
      throw wrongType(1, "a map or object", variables.type());
    }
    NameMap<Value> names =
        mapping.entries().mapValues((_, value) -> value.withMarks(variables.marks()));
    for (String key : names.keySet()) {
      if (!Hcl.isIdentifier(key)) {
        throw new FunctionException(
            1,
            "the key "
                + shown(Value.of(key).withMarks(variables.marks()))
                + " cannot name a variable; use letters, digits, _ and -, starting with a letter or"
                + " _");
      }
    }
    Diagnostics diagnostics = new Diagnostics();
    Expression template = parse(name, text, diagnostics);
    for (Traversal reference : Expressions.references(template)) {
      if (!names.containsKey(reference.root())) {
        String hint =
            variables.marks() == Marks.NONE
                ? Suggestions.hint(reference.root(), names.keySet())
                : "";
        diagnostics.error(
            "Missing template variable",
            "The second argument has no key \"" + reference.root() + "\"." + hint,
            reference.rootRange());
      }
    }
    Value result =
        diagnostics.hasErrors()
            ? Value.DYNAMIC
            : Evaluator.evaluate(template, Scope.of(names, functions), diagnostics);
    if (diagnostics.hasErrors()) {
      throw new FunctionException(
          "the template has errors"
              + (textMarks == Marks.NONE
                  ? Failures.list(diagnostics)
                  : ", which are hidden because it is sensitive or ephemeral"));
    }
    if (result.isNull()) {
      throw new FunctionException("the template gives null");
    }
    return result;
  }

  private Expression parse(String name, String text, Diagnostics diagnostics) {
    List<String> key = List.of(name, text);
    Expression template = parsed.get(key);
    if (template == null) {
      template = Hcl.parseTemplate(new SourceFile(name, text), diagnostics);
      if (!diagnostics.hasErrors() && parsed.size() < CACHED_TEMPLATES) {
        parsed.put(key, template);
      }
    }
    return template;
  }

  /** Templates cannot render templates, so rendering always ends. */
  private record WithoutTemplates(FunctionTable table) implements FunctionTable {
    @Override
    public @Nullable Function find(String name) {
      if (Family.of(BuiltinFunctions.withoutPrefix(name)) != Family.TEMPLATES) {
        return table.find(name);
      }
      return Function.builder("")
          .variadic(anything("arguments"))
          .build((_, _) -> {
            throw new FunctionException(
                "a template cannot render another; render that one first and pass the result in");
          });
    }

    @Override
    public Collection<String> names() {
      return table.names();
    }
  }
}
