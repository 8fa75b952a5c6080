package dev.loam.engine.eval;

import dev.loam.config.graph.Reference;
import dev.loam.config.tree.Local;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Variable;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ModuleInstance;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Evaluates a resource's {@code prevent_destroy}. */
public final class PreventDestroy {
  private PreventDestroy() {}

  /** Throws if the setting cannot be known, since guessing could destroy something. */
  public static boolean covers(Subject subject) {
    Expression setting = subject.lifecycle().preventDestroy();
    if (setting == null) {
      return false;
    }
    Scope scope = scope(subject.phase(), subject.address().resource().module());
    Value value = subject.phase().evaluate(setting, scope);
    if (!value.isKnown()) {
      throw new DiagnosticException(
          Diagnostic.error(
              "prevent_destroy is not known",
              "The plan would destroy "
                  + subject.address()
                  + ", and whether it may depends on something that is not known yet or is gone."
                  + " Derive the setting from variables, or first destroy the object with -target.",
              setting.range()));
    }
    return Expander.toBoolean("prevent_destroy", value, setting, scope);
  }

  private static Scope scope(Phase phase, ModuleInstance module) {
    return phase.root().find(module) instanceof Frame frame
        ? new ModuleScope(phase, frame)
        : new Gone(phase, module);
  }

  /** A module instance that is gone has no values, but its block still says what they would be. */
  private record Gone(Phase phase, ModuleInstance module) implements Scope {
    @Override
    public Binding resolve(Traversal reference) {
      ModuleConfig config = phase.configuration().module(module.path());
      Reference named = Reference.parse(reference);
      if (named instanceof Reference.ToLocal(String name)
          && config.locals().get(name) instanceof Local local) {
        return new Binding(phase.evaluate(local.expression(), this), 1);
      }
      if (named instanceof Reference.ToVariable(String name)
          && config.variables().get(name) instanceof Variable variable) {
        return new Binding(variable(variable), 1);
      }
      return empty().resolve(reference);
    }

    private Value variable(Variable variable) {
      Attribute argument =
          phase.configuration().call(module.path()).arguments().get(variable.name());
      Value given =
          argument == null
              ? null
              : phase.evaluate(argument.expression(), scope(phase, module.parent()));
      try {
        return variable.settle(given) instanceof Value value ? value : Value.DYNAMIC;
      } catch (ValueException e) {
        return Value.DYNAMIC;
      }
    }

    private ModuleScope empty() {
      return new ModuleScope(
          phase, Frame.detached(phase.configuration().module(module.path()), module));
    }

    @Override
    public @Nullable Function function(String name) {
      return empty().function(name);
    }

    @Override
    public Collection<String> functionNames() {
      return empty().functionNames();
    }
  }
}
