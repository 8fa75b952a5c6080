package dev.loam.engine.baseline;

import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.FunctionException;
import dev.loam.hcl.eval.Parameter;
import dev.loam.hcl.eval.Scope;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call of a function that reads files.
 *
 * @param arguments with their marks
 */
public record FileCall(String function, List<Value> arguments) {
  /** Stands in for a provider's function, since no provider is to be started for an explanation. */
  public static final Function UNKNOWN = passing((_, _) -> Value.DYNAMIC);

  public static boolean reads(String function) {
    return function.startsWith("file") || function.equals("templatefile");
  }

  /** A function that takes whatever it is given. */
  static Function passing(Function.Implementation implementation) {
    return Function.builder("")
        .variadic(
            Parameter.of("arguments", Type.ANY).orNull().orUnknown().orDynamicType().orMarked())
        .build(implementation);
  }

  /** The path, with the pattern of a {@code fileset}. Null if that is secret or not known. */
  public @Nullable String path() {
    List<String> parts = new ArrayList<>();
    for (Value argument :
        arguments.subList(0, Math.min(arguments.size(), function.equals("fileset") ? 2 : 1))) {
      if (!(argument instanceof StringValue(String text))) {
        return null;
      }
      parts.add(text);
    }
    return parts.isEmpty() ? null : String.join("/", parts);
  }

  private boolean onlyLooks() {
    return function.equals("fileset") || function.equals("fileexists");
  }

  /** The name under which {@link #content} is kept. */
  public String fact() {
    return (onlyLooks() ? function : "file") + " " + path();
  }

  /** What stands for the file now, whichever function reads it. Unknown if it cannot be read. */
  public Value content(Scope scope) {
    return onlyLooks()
        ? result(scope)
        : new FileCall("filesha256", arguments.subList(0, 1)).result(scope);
  }

  public Value result(Scope scope) {
    try {
      return scope.function(function) instanceof Function found
          ? found.call(arguments)
          : Value.DYNAMIC;
    } catch (FunctionException | ValueException e) {
      return Value.DYNAMIC;
    }
  }

  /** A template may read other files, which only its result for the same variables can tell. */
  public boolean mayReadOthers() {
    return function.equals("templatefile")
        && Value.tuple(arguments).isWhollyKnown()
        && !Value.tuple(arguments).containsMarks();
  }
}
