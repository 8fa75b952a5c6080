package dev.loam.functions;

import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.values.Internal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The table of built-in functions. Each is made when it is first asked for. */
public final class BuiltinFunctions implements FunctionTable {
  private static final String PREFIX = "core::";

  private final FunctionContext context;
  private final boolean openTofu;
  private final Map<String, Function> made = new ConcurrentHashMap<>();

  private BuiltinFunctions(FunctionContext context, boolean openTofu) {
    this.openTofu = openTofu;
    this.context = context;
  }

  /**
   * The built-in functions, with and without the {@code core::} prefix, and the context's extra
   * ones.
   */
  public static FunctionTable table(FunctionContext context) {
    return table(context, false);
  }

  /** With {@code openTofu}, templates follow OpenTofu's rules, which are wider. */
  @Internal
  public static FunctionTable table(FunctionContext context, boolean openTofu) {
    return new BuiltinFunctions(context, openTofu);
  }

  boolean followsOpenTofu() {
    return openTofu;
  }

  static String withoutPrefix(String name) {
    return name.startsWith(PREFIX) ? name.substring(PREFIX.length()) : name;
  }

  @Override
  public @Nullable Function find(String name) {
    Function function = made.get(name);
    if (function == null) {
      String bare = withoutPrefix(name);
      Family family = Family.of(bare);
      if (family == null) {
        return context.extra().find(name);
      }
      function = family.create(bare, context, this);
      made.put(name, function);
    }
    return function;
  }

  @Override
  public Collection<String> names() {
    List<String> names = new ArrayList<>();
    for (String name : Family.allNames()) {
      names.add(name);
      names.add(PREFIX + name);
    }
    names.addAll(context.extra().names());
    return names;
  }
}
