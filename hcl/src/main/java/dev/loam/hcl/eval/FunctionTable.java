package dev.loam.hcl.eval;

import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions that expressions may call, by their full names. */
public interface FunctionTable {
  FunctionTable EMPTY = of(Map.of());

  @Nullable Function find(String name);

  Collection<String> names();

  static FunctionTable of(Map<String, Function> functions) {
    return new FunctionTable() {
      @Override
      public @Nullable Function find(String name) {
        return functions.get(name);
      }

      @Override
      public Collection<String> names() {
        return functions.keySet();
      }
    };
  }
}
