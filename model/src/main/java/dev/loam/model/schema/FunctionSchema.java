package dev.loam.model.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;
import dev.loam.values.Type;

/** The signature of a function that a provider defines. */
public record FunctionSchema(List<Argument> parameters, @Nullable Argument variadic, Type returnType, String summary, Documentation documentation) {
  public record Argument(String name, Type type, boolean allowNull, boolean allowUnknown, Documentation documentation) {}
}
