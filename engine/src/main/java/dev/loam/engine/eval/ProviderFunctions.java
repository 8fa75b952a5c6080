package dev.loam.engine.eval;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.ProviderRequirement;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.eval.Parameter;
import dev.loam.model.schema.FunctionSchema;
import dev.loam.model.schema.Schemas;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * The {@code provider::NAME::FUNCTION} functions of the providers that a module lists in {@code
 * required_providers}.
 */
final class ProviderFunctions implements FunctionTable {
  private final ModuleConfig module;
  private final Schemas schemas;
  private final ProviderPool providers;

  ProviderFunctions(ModuleConfig module, Schemas schemas, ProviderPool providers) {
    this.module = module;
    this.schemas = schemas;
    this.providers = providers;
  }

  @Override
  public @Nullable Function find(String name) {
    String[] parts = name.split("::", -1);
    ProviderRequirement requirement =
        parts.length == 3 && parts[0].equals("provider")
            ? module.requirements().get(parts[1])
            : null;
    FunctionSchema schema = requirement == null ? null : functions(requirement).get(parts[2]);
    if (requirement == null || schema == null) {
      return null;
    }
    Function.Builder builder = Function.builder(schema.summary()).returns(schema.returnType());
    schema.parameters().forEach(argument -> builder.parameter(parameter(argument)));
    if (schema.variadic() != null) {
      builder.variadic(parameter(schema.variadic()));
    }
    return builder.build((arguments, type) -> {
      for (int i = 0; i < arguments.size(); i++) {
        FunctionSchema.Argument argument =
            i < schema.parameters().size()
                ? schema.parameters().get(i)
                : requireNonNull(schema.variadic());
        if (!argument.allowUnknown() && !arguments.get(i).isWhollyKnown()) {
          return Value.unknown(type);
        }
      }
      return providers.any(requirement.source()).call(parts[2], arguments);
    });
  }

  @Override
  public Collection<String> names() {
    return module.requirements().values().stream()
        .flatMap(requirement ->
            functions(requirement).keySet().stream()
                .map(name -> "provider::" + requirement.localName() + "::" + name))
        .toList();
  }

  private NameMap<FunctionSchema> functions(ProviderRequirement requirement) {
    return requirement.declared() ? schemas.schema(requirement.source()).functions() : NameMap.of();
  }

  private static Parameter parameter(FunctionSchema.Argument argument) {
    return new Parameter(
        argument.name(),
        argument.type(),
        argument.allowNull(),
        argument.allowUnknown(),
        true,
        false,
        argument.documentation().description());
  }
}
