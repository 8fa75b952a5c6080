package dev.loam.hcl.eval;

import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The names of one turn of a loop, in front of the scope around it. */
final class LoopScope implements Scope {
  private final Expression.For loop;
  private final Value key;
  private final Value value;
  private final Scope outer;
  private final boolean hidden;

  LoopScope(Expression.For loop, Value key, Value value, Scope outer, boolean hidden) {
    this.loop = loop;
    this.key = key;
    this.value = value;
    this.outer = outer;
    this.hidden = hidden;
  }

  @Override
  public Scope.@Nullable Binding resolve(Traversal reference) {
    if (reference.root().equals(loop.valueName())) {
      return new Binding(value, 0);
    }
    return reference.root().equals(loop.keyName()) ? new Binding(key, 0) : outer.resolve(reference);
  }

  @Override
  public @Nullable Function function(String name) {
    return outer.function(name);
  }

  @Override
  public Collection<String> names() {
    List<String> names = new ArrayList<>(outer.names());
    names.add(loop.valueName());
    names.add(Objects.requireNonNullElse(loop.keyName(), loop.valueName()));
    return names;
  }

  @Override
  public Collection<String> functionNames() {
    return outer.functionNames();
  }

  @Override
  public String quote(String text) {
    return outer.quote(text);
  }

  @Override
  public boolean hidesValues() {
    return hidden;
  }

  @Override
  public @Nullable Value element(Traversal collection) {
    return outer.element(collection);
  }
}
