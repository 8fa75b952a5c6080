package dev.loam.config.load;

import dev.loam.config.tree.Local;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Variable;
import dev.loam.config.variables.InputValue;
import dev.loam.config.variables.RawVariable;
import dev.loam.config.variables.RootVariables;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.Marks;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known before anything is planned, and so may be used in module sources and versions, the
 * backend and encryption: variables, paths, the workspace, and locals made of them.
 */
final class EarlyScope implements Scope {
  private static final int LONGEST_CHAIN = 100;

  enum Extent {
    ALL,
    WITHOUT_VALUES,
    /** Terraform's narrower rule: only const variables and paths. All else is unknown. */
    CONSTANTS
  }

  private final Placement place;
  private final @Nullable EarlyScope callerScope;
  private final LoadOptions options;
  private final Diagnostics diagnostics;
  private final Map<String, Value> values = new HashMap<>();
  private final Set<String> pending = new HashSet<>();
  private final Extent extent;
  private final Set<Traversal> refused = new HashSet<>();
  private boolean badVariable;

  EarlyScope(
      Placement place,
      @Nullable EarlyScope callerScope,
      LoadOptions options,
      Diagnostics diagnostics) {
    this(place, callerScope, options, diagnostics, Extent.ALL);
  }

  EarlyScope(
      Placement place,
      @Nullable EarlyScope callerScope,
      LoadOptions options,
      Diagnostics diagnostics,
      Extent extent) {
    this.extent = extent;
    this.place = place;
    this.callerScope = callerScope;
    this.options = options;
    this.diagnostics = diagnostics;
  }

  /** The text of a source or a version; null if it is null, or after an error. */
  @Nullable String text(String argument, Expression expression) {
    Diagnostics problems = new Diagnostics();
    Value value = Evaluator.evaluate(expression, this, problems);
    diagnostics.addAll(problems.list());
    if (value.isKnown()
        && !value.isNull()
        && !value.containsMarks()
        && value.type() instanceof Type.Primitive) {
      return Conversions.convert(value, Type.STRING).asString();
    }
    if (!problems.hasErrors()
        && (value.isKnown()
            || !(hasBadVariable()
                || Expressions.references(expression).stream().anyMatch(refused::contains)))
        && !(expression instanceof Expression.Invalid)
        && !(value.isNull() && argument.equals("version"))) {
      diagnostics.error(
          "Invalid module " + argument,
          "It must be a string that is known before anything is planned, and not sensitive. It may"
              + " use variables, and local values made of them.",
          expression.range());
    }
    return null;
  }

  /** A provider's instances must be the same in every phase, also once all objects are gone. */
  void checkInstances(Expression forEach) {
    Type type = Evaluator.evaluate(forEach, withoutValues(), diagnostics).type();
    if (Repetition.ForEach.objection(type) instanceof String objection) {
      diagnostics.error("Invalid for_each", objection, forEach.range());
    }
  }

  /** This scope with the root variables unknown, since they may yet be asked for. */
  private EarlyScope withoutValues() {
    return new EarlyScope(
        place,
        callerScope == null ? null : callerScope.withoutValues(),
        options,
        diagnostics,
        Extent.WITHOUT_VALUES);
  }

  private boolean hasBadVariable() {
    return badVariable || (callerScope != null && callerScope.hasBadVariable());
  }

  @Override
  public Scope.Binding resolve(Traversal reference) {
    String name = Objects.requireNonNullElse(reference.attributeAt(0), "");
    String key = reference.root() + "." + name;
    Value value = values.get(key);
    if (value == null && pending.size() < LONGEST_CHAIN && pending.add(key)) {
      value = compute(reference.root(), name);
      pending.remove(key);
      if (value != null) {
        values.put(key, value);
      }
    }
    if (value != null) {
      return new Binding(value, 1);
    }
    if (extent == Extent.CONSTANTS) {
      return new Binding(Value.DYNAMIC, reference.steps().size());
    }
    refused.add(reference);
    diagnostics.error(
        "Value is not known early enough",
        reference
            + (pending.contains(key) ? " depends on itself." : " cannot be used here.")
            + " This setting is needed before anything is planned, so it may use only declared"
            + " variables, path, terraform.workspace, and local values made of those.",
        reference.range());
    return new Binding(Value.DYNAMIC, reference.steps().size());
  }

  private @Nullable Value compute(String root, String name) {
    return switch (root) {
      case "local" ->
          place.content().locals().get(name) instanceof Local local
              ? Evaluator.evaluate(local.expression(), this, diagnostics)
              : null;
      case "var" ->
          place.content().variables().get(name) instanceof Variable variable
                  && (variable.constant() || extent != Extent.CONSTANTS)
              ? variable(variable)
              : null;
      case "terraform", "tofu" ->
          name.equals("workspace") && extent != Extent.CONSTANTS
              ? Value.of(options.early().workspace().get())
              : null;
      case "path" ->
          switch (name) {
            case "module" -> Value.of(place.content().directory());
            case "root" -> Value.of(options.rootDirectory());
            case "cwd" -> Value.of(options.early().currentDirectory().toString());
            default -> null;
          };
      default -> null;
    };
  }

  Value variable(Variable variable) {
    try {
      return variable.settle(given(variable)) instanceof Value value
          ? value
          : fail(
              "No value for a variable that is needed early",
              (variable.constant()
                      ? "Loading the configuration needs the const variable \""
                      : "A module's source, the backend or encryption needs \"")
                  + variable.name()
                  + "\", so give it a value in this command too.",
              variable.range());
    } catch (ValueException e) {
      return fail(
          "Invalid value for var." + variable.name(),
          "The value does not fit its type"
              + (variable.marks() == Marks.NONE ? ": " + e.describe() : "")
              + ".",
          variable.range());
    }
  }

  private Value fail(String summary, String detail, Range range) {
    badVariable = true;
    diagnostics.error(summary, detail, range);
    return Value.DYNAMIC;
  }

  private @Nullable Value given(Variable variable) {
    Placement.Caller caller = place.caller();
    if (caller == null || callerScope == null) {
      if (extent == Extent.WITHOUT_VALUES) {
        return Value.DYNAMIC;
      }
      Map<String, RawVariable> given = options.early().rootVariables();
      if (variable.defaultValue() == null
          && !given.containsKey(variable.name())
          && options.early().ask().apply(variable) instanceof RawVariable answer) {
        given = Map.of(variable.name(), answer);
      }
      InputValue input =
          RootVariables.read(
                  place.content().variables(),
                  given,
                  each -> each.name().equals(variable.name()),
                  diagnostics)
              .get(variable.name());
      return input == null ? null : input.value();
    }
    Attribute argument = caller.call().arguments().get(variable.name());
    return argument == null
        ? null
        : Evaluator.evaluate(argument.expression(), callerScope, diagnostics);
  }

  @Override
  public @Nullable Function function(String name) {
    return options.early().functions().find(name);
  }

  @Override
  public Collection<String> functionNames() {
    return options.early().functions().names();
  }
}
