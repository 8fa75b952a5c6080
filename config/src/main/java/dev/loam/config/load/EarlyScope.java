package dev.loam.config.load;

import dev.loam.config.tree.Local;
import dev.loam.config.tree.Variable;
import dev.loam.config.variables.InputValue;
import dev.loam.config.variables.RootVariables;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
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
 * What a module's sources and versions may use: const variables, and locals and paths made of them.
 */
final class EarlyScope implements Scope {
  private static final int LONGEST_CHAIN = 100;

  private final Placement place;
  private final @Nullable EarlyScope callerScope;
  private final LoadOptions options;
  private final Diagnostics diagnostics;
  private final Map<String, Value> values = new HashMap<>();
  private final Set<String> pending = new HashSet<>();
  private boolean badVariable;

  EarlyScope(
      Placement place,
      @Nullable EarlyScope callerScope,
      LoadOptions options,
      Diagnostics diagnostics) {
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
        && !reportedVariable()
        && !(expression instanceof Expression.Invalid)
        && !(value.isNull() && argument.equals("version"))) {
      diagnostics.error(
          "Invalid module " + argument,
          "It must be a string that is known before anything is planned, and not sensitive. It may"
              + " use variables marked const = true, and local values made of them.",
          expression.range());
    }
    return null;
  }

  private boolean reportedVariable() {
    return badVariable || (callerScope != null && callerScope.reportedVariable());
  }

  @Override
  public Scope.Binding resolve(Traversal reference) {
    String name = Objects.requireNonNullElse(reference.attributeAt(0), "");
    String key = reference.root() + "." + name;
    Value value = values.get(key);
    // A cycle gives an unknown, as does everything else that cannot be had this early.
    if (value == null && pending.size() < LONGEST_CHAIN && pending.add(key)) {
      value = compute(reference.root(), name);
      pending.remove(key);
      values.put(key, value);
    }
    return value == null || name.isEmpty() ? new Binding(Value.DYNAMIC, 0) : new Binding(value, 1);
  }

  private Value compute(String root, String name) {
    Local local = place.content().locals().get(name);
    Variable variable = place.content().variables().get(name);
    return switch (root) {
      case "local" ->
          local == null ? Value.DYNAMIC : Evaluator.evaluate(local.expression(), this, diagnostics);
      case "var" -> variable == null || !variable.constant() ? Value.DYNAMIC : variable(variable);
      case "path" ->
          name.equals("module")
              ? Value.of(place.content().directory())
              : name.equals("root") ? Value.of(options.rootDirectory()) : Value.DYNAMIC;
      default -> Value.DYNAMIC;
    };
  }

  private Value variable(Variable variable) {
    Value given = given(variable);
    Value fallback = variable.defaultValue();
    if (given == null || (given.isNull() && !variable.nullable())) {
      if (fallback == null) {
        badVariable = true;
        diagnostics.error(
            "No value for a const variable",
            "A module's source or version needs \""
                + variable.name()
                + "\", so give it a value in this command too.",
            variable.range());
      }
      return fallback == null ? Value.DYNAMIC : fallback;
    }
    try {
      return variable.type().apply(given);
    } catch (ValueException e) {
      badVariable = true;
      diagnostics.error(
          "Invalid value for a const variable",
          "The value does not fit its type: " + e.describe() + ".",
          variable.range());
      return Value.DYNAMIC;
    }
  }

  private @Nullable Value given(Variable variable) {
    Placement.Caller caller = place.caller();
    if (caller == null || callerScope == null) {
      InputValue input =
          RootVariables.read(
                  place.content().variables(),
                  options.rootVariables(),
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
    return options.functions().find(name);
  }

  @Override
  public Collection<String> functionNames() {
    return options.functions().names();
  }
}
