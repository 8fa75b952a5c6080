package dev.loam.model.schema;

import dev.loam.values.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The signature of a function that a provider defines. */
public record FunctionSchema(
    List<Argument> parameters,
    @Nullable Argument variadic,
    Type returnType,
    String summary,
    Documentation documentation) {
  public record Argument(
      String name,
      Type type,
      boolean allowNull,
      boolean allowUnknown,
      Documentation documentation) {}
}
