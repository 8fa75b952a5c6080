package dev.loam.functions;

import static dev.loam.functions.Definitions.anything;
import static dev.loam.functions.Definitions.neverNull;
import static dev.loam.functions.Definitions.notNull;
import static dev.loam.functions.Definitions.refusal;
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
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Functions that render a template with the given variables and nothing else in scope. */
final class TemplateFunctions {
  private static final int CACHED_TEMPLATES = 64;

  private static final int DEEPEST = 100;
  private static final int MOST_OVERRUNS = 1000;

  private final FileAccess files;
  private final BuiltinFunctions table;
  private final Map<List<String>, Expression> parsed;

  /** How many templates are being rendered around this one. */
  private final int depth;

  /**
   * How often one outermost call has gone too deep. A branch that is not taken is evaluated too,
   * and may do so harmlessly, but a runaway must stop in every branch.
   */
  private final AtomicInteger overruns;

  private TemplateFunctions(
      FileAccess files,
      BuiltinFunctions table,
      Map<List<String>, Expression> parsed,
      int depth,
      AtomicInteger overruns) {
    this.files = files;
    this.table = table;
    this.parsed = parsed;
    this.depth = depth;
    this.overruns = overruns;
  }

  static Function create(String name, FileAccess files, BuiltinFunctions table) {
    return new TemplateFunctions(files, table, new ConcurrentHashMap<>(), 0, new AtomicInteger())
        .function(name);
  }

  private Function function(String name) {
    return switch (name) {
      case "templatefile" ->
          Function.builder("Renders a template file with the given variables.")
              .parameter(Parameter.of("path", Type.STRING).orUnknown().orMarked())
              .parameter(Parameter.of("vars", Type.ANY).orUnknown().orMarked())
              .build((arguments, _) ->
                  renderFile(arguments.get(0), arguments.get(1))
                      .withMarks(Value.tuple(arguments).deepMarks()));
      case "templatestring" ->
          neverNull("Renders a template held in a string with the given variables.")
              .parameter("template", Type.STRING)
              .parameter("vars", Type.ANY)
              .returns(table.followsOpenTofu() ? Type.ANY : Type.STRING)
              .buildSpecialForm(this::renderString);
      default -> throw undefined(name);
    };
  }

  private Value renderFile(Value path, Value variables) {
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

    if (!table.followsOpenTofu()
        && (source instanceof Expression.Literal || source instanceof Expression.Template)) {
      throw refusal(
          0,
          "it must refer to a string defined elsewhere, such as a local value; a template written"
              + " in place is rendered before the call");
    }
    Diagnostics diagnostics = new Diagnostics();
    Value template = Evaluator.evaluate(source, scope, diagnostics);
    CallFailures.blame(0, diagnostics);
    Value variables = Evaluator.evaluate(arguments.get(1), scope, diagnostics);
    CallFailures.blame(1, diagnostics);
    Marks marks = template.marks().union(variables.deepMarks());
    if (template.isNull() || variables.isNull()) {
      throw new FunctionException(template.isNull() ? 0 : 1, "it must not be null");
    }
    if (!template.isKnown() || !variables.isKnown()) {
      return Value.unknown(
              variables.type() == Type.ANY || table.followsOpenTofu() ? Type.ANY : Type.STRING,
              Refinement.NOT_NULL)
          .withMarks(marks);
    }
    if (template.type() != Type.STRING) {
      throw wrongType(0, "a string", template.type());
    }
    Value result = render("<template>", template.asString(), template.marks(), variables);
    if (table.followsOpenTofu()) {
      return result.withMarks(marks);
    }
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
        throw FunctionException.mindingMarks(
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
    TemplateFunctions inner =
        new TemplateFunctions(
            files, table, parsed, depth + 1, depth == 0 ? new AtomicInteger() : overruns);
    int overrunsBefore = inner.overruns.get();
    if (depth == DEEPEST || overrunsBefore > MOST_OVERRUNS) {
      inner.overruns.incrementAndGet();
      throw tooDeep();
    }
    Value result =
        diagnostics.hasErrors()
            ? Value.DYNAMIC
            : Evaluator.evaluate(template, Scope.of(names, new InTemplate(inner)), diagnostics);
    if (inner.overruns.get() > (diagnostics.hasErrors() ? overrunsBefore : MOST_OVERRUNS)) {
      throw tooDeep();
    }
    if (diagnostics.hasErrors()) {
      throw FunctionException.mindingMarks(
          -1,
          "the template has errors"
              + (textMarks == Marks.NONE
                  ? CallFailures.list(diagnostics)
                  : ", which are hidden because it is sensitive or ephemeral"));
    }
    if (result.isNull()) {
      throw refusal("the template gives null");
    }
    return result;
  }

  private static FunctionException tooDeep() {
    return refusal(
        "templates render each other more than "
            + DEEPEST
            + " deep; check that the recursion ends");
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

  /** The functions that a template can call. Only in OpenTofu can it render another template. */
  private record InTemplate(TemplateFunctions templates) implements FunctionTable {
    @Override
    public @Nullable Function find(String name) {
      String bare = BuiltinFunctions.withoutPrefix(name);
      if (Family.of(bare) != Family.TEMPLATES) {
        return templates.table.find(name);
      }
      if (templates.table.followsOpenTofu()) {
        return templates.function(bare);
      }
      return Function.builder("")
          .variadic(anything("arguments"))
          .build((_, _) -> {
            throw refusal(
                "a template can render another only in OpenTofu's dialect; render that one first"
                    + " and pass the result in");
          });
    }

    @Override
    public Collection<String> names() {
      return templates.table.names();
    }
  }
}
