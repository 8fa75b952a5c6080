package dev.loam.hcl.eval;

import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.Internal;
import dev.loam.values.Value;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The names and functions that an expression may use. An unchecked exception from {@link #resolve}
 * or {@link #function} passes through the evaluator, {@code try} and {@code can} untouched.
 */
@SuppressWarnings("ClassInitializationDeadlock") // FixedScope is made only by this interface.
public interface Scope {
  /** No names and no functions. In this scope alone, JSON strings are plain text, not templates. */
  Scope CONSTANT = new FixedScope(Map.of(), FunctionTable.EMPTY, null);

  /** The value of a reference's root and first steps. The evaluator applies the other steps. */
  record Binding(Value value, int stepsUsed) {}

  /** Looks a reference up, which may block. Null means that there is no such name. */
  @Nullable Binding resolve(Traversal reference);

  @Nullable Function function(String name);

  /** The root names, for spelling hints. */
  default Collection<String> names() {
    return List.of();
  }

  /** The function names, for spelling hints. */
  default Collection<String> functionNames() {
    return List.of();
  }

  /** Whether this is {@link #CONSTANT}. */
  @Internal
  default boolean isConstant() {
    return equals(CONSTANT);
  }

  /** Whether some name holds part of a marked value without its marks, so errors must show none. */
  @Internal
  default boolean hidesValues() {
    return false;
  }

  /** A value's text as an error may quote it: a copy of a secret need not have its mark. */
  @Internal
  default String quote(String text) {
    return text;
  }

  /** What the computed index after this very reference gives, if that has been worked out. */
  @Internal
  default @Nullable Value element(Traversal collection) {
    return null;
  }

  static Scope of(Map<String, Value> variables, FunctionTable functions) {
    return new FixedScope(variables, functions, null);
  }

  /** This scope with more names, which hide its own. */
  default Scope with(Map<String, Value> names) {
    return new FixedScope(names, FunctionTable.EMPTY, this);
  }
}
