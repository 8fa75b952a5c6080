package dev.loam.hcl.eval;

import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Given names and functions, in front of those of an optional outer scope. */
final class FixedScope implements Scope {
  private final Map<String, Value> variables;
  private final FunctionTable functions;
  private final @Nullable Scope outer;

  FixedScope(Map<String, Value> variables, FunctionTable functions, @Nullable Scope outer) {
    this.variables = variables;
    this.functions = functions;
    this.outer = outer;
  }

  @Override
  public Scope.@Nullable Binding resolve(Traversal reference) {
    Value value = variables.get(reference.root());
    if (value != null) {
      return new Binding(value, 0);
    }
    return outer == null ? null : outer.resolve(reference);
  }

  @Override
  public @Nullable Function function(String name) {
    return outer == null ? functions.find(name) : outer.function(name);
  }

  @Override
  public Collection<String> names() {
    List<String> names = new ArrayList<>(variables.keySet());
    if (outer != null) {
      names.addAll(outer.names());
    }
    return names;
  }

  @Override
  public String quote(String text) {
    return outer == null ? text : outer.quote(text);
  }

  @Override
  public boolean hidesValues() {
    return outer != null && outer.hidesValues();
  }

  @Override
  public Collection<String> functionNames() {
    return outer == null ? functions.names() : outer.functionNames();
  }

  @Override
  public @Nullable Value element(Traversal collection) {
    return outer == null ? null : outer.element(collection);
  }
}
