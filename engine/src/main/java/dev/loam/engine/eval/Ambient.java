package dev.loam.engine.eval;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.functions.BuiltinFunctions;
import dev.loam.functions.FunctionContext;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.model.address.ModulePath;
import dev.loam.model.run.Secrets;
import dev.loam.values.Marks;
import dev.loam.values.Value;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What expressions see besides the configuration's values: functions, paths and the workspace. */
final class Ambient {
  private final Configuration configuration;
  private final Services services;
  private final ProviderPool providers;
  private final boolean applying;
  private final @Nullable Instant planTime;
  private final CallLedger calls;
  private final Map<ModulePath, FunctionTable> functions = new ConcurrentHashMap<>();

  Ambient(
      Configuration configuration,
      Services services,
      ProviderPool providers,
      boolean applying,
      @Nullable Instant planTime,
      CallLedger calls) {
    this.configuration = configuration;
    this.services = services;
    this.providers = providers;
    this.applying = applying;
    this.planTime = planTime;
    this.calls = calls;
  }

  Configuration configuration() {
    return configuration;
  }

  Secrets secrets() {
    return services.secrets();
  }

  CallLedger calls() {
    return calls;
  }

  FunctionTable functions(ModuleConfig module) {
    return functions.computeIfAbsent(
        module.path(),
        _ ->
            BuiltinFunctions.table(
                new FunctionContext(
                    services.workingDirectory(),
                    services.homeDirectory(),
                    !applying,
                    planTime,
                    new ProviderFunctions(module, services.providers(), providers)),
                configuration.dialect() == Dialect.OPENTOFU));
  }

  @Nullable Value context(String name) {
    return switch (name) {
      case "path.root" -> Value.of(configuration.root().directory());
      case "path.cwd" -> Value.of(services.originalDirectory().toString());
      case "terraform.workspace" -> Value.of(services.workspace());
      case "terraform.applying" -> Value.of(applying).withMarks(Marks.EPHEMERAL);
      default -> null;
    };
  }
}
