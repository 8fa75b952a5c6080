package dev.loam.engine.eval;

import dev.loam.config.graph.Reference;
import dev.loam.config.tree.Configuration;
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
import dev.loam.model.plan.Action;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Evaluates a resource's {@code prevent_destroy}. */
public record PreventDestroy(
    Configuration configuration, Frames frames, StrictEvaluator evaluation) {

  /** Throws if the action would destroy an object that is protected. */
  public void check(Subject subject, Action action) {
    if (action.deletes() && subject.address().isCurrent() && covers(subject)) {
      throw subject.failure(
          "prevent_destroy forbids this plan",
          "The plan would %s %s, whose prevent_destroy is true. Undo the change that causes this, or lift the setting."
              .formatted(action.isReplace() ? "replace" : "destroy", subject.address()));
    }
  }

  /** Throws if the setting cannot be known, since guessing could destroy something. */
  private boolean covers(Subject subject) {
    Expression setting = subject.lifecycle().preventDestroy();
    if (setting == null) {
      return false;
    }
    Scope scope = scope(subject.address().resource().module());
    Value value = evaluation.evaluate(setting, scope);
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
    return new MetaArgument("prevent_destroy", setting, scope, value).toBoolean();
  }

  private Scope scope(ModuleInstance module) {
    return frames.root().find(module) instanceof Frame frame
        ? frame.scope()
        : new Gone(this, module);
  }

  /** A module instance that is gone has no values, but its block still says what they would be. */
  private record Gone(PreventDestroy outer, ModuleInstance module) implements Scope {
    @Override
    public Binding resolve(Traversal reference) {
      ModuleConfig config = outer.configuration.module(module.path());
      Reference named = Reference.parse(reference);
      if (named instanceof Reference.ToLocal(String name)
          && config.locals().get(name) instanceof Local local) {
        return new Binding(outer.evaluation.evaluate(local.expression(), this), 1);
      }
      if (named instanceof Reference.ToVariable(String name)
          && config.variables().get(name) instanceof Variable variable) {
        return new Binding(variable(variable), 1);
      }
      return empty().resolve(reference);
    }

    private Value variable(Variable variable) {
      Attribute argument = outer.configuration.call(module.path()).arguments().get(variable.name());
      Value given =
          argument == null
              ? null
              : outer.evaluation.evaluate(argument.expression(), outer.scope(module.parent()));
      try {
        return variable.settle(given) instanceof Value value ? value : Value.DYNAMIC;
      } catch (ValueException e) {
        return Value.DYNAMIC;
      }
    }

    private ModuleScope empty() {
      return outer.frames.detached(outer.configuration.module(module.path()), module).scope();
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
