package dev.loam.testprovider;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.model.address.ProviderSource;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.provider.Reply;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ProviderSchema;
import dev.loam.plugins.ProviderProcesses;
import dev.loam.plugins.ProviderProcesses.Executable;
import dev.loam.plugins.ProviderProcesses.Settings;
import dev.loam.plugins.SharedSchemas;
import dev.loam.values.Value;
import dev.loam.values.convert.Conversions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** The fake provider in a folder of its own, driven through loam's provider processes. */
final class Bench implements AutoCloseable {
  static final String THING = "fake_thing";

  final Path folder;
  final ProviderSource source;
  final Secrets secrets = new Secrets();
  final ProviderProcesses providers;

  Bench(Path folder, ProviderSource source, Map<String, String> environment, Log providerLog)
      throws IOException {
    this.folder = folder;
    this.source = source;
    Path mirror = folder.resolve("mirror");
    if (!Files.exists(mirror)) {
      FakeMirror.install(mirror);
    }
    providers =
        new ProviderProcesses(
            new Settings(
                folder,
                environment,
                folder.resolve("cache"),
                providerLog,
                Log.OFF,
                secrets,
                (_, _, _, _) -> null,
                new SharedSchemas()),
            wanted -> new Executable(FakeMirror.executable(mirror, wanted), FakeMirror.VERSION));
  }

  Bench(Path folder) throws IOException {
    this(folder, FakeMirror.SIX, Map.of(), Log.OFF);
  }

  ProviderSchema schema() {
    return providers.schema(source);
  }

  Provider configured() {
    Provider provider = providers.start(source);
    assertThat(provider.configure(schema().configuration().emptyValue())).isEmpty();
    return provider;
  }

  /** A fake_thing's configuration, from names and values in turn. */
  Value thing(String... arguments) {
    return fill(schema().resource(ResourceMode.MANAGED, THING).object(), arguments);
  }

  static Value fill(ObjectSchema schema, String... arguments) {
    Value object = schema.emptyValue();
    for (int i = 0; i < arguments.length; i += 2) {
      object = Wiring.with(object, arguments[i], Value.of(arguments[i + 1]));
    }
    return Conversions.convert(object, schema.type());
  }

  static Reply<Provider.Applied> create(Provider provider, Value config) {
    RemoteObject absent = RemoteObject.absent(config.type());
    return provider.apply(
        THING,
        absent.value(),
        provider.plan(THING, absent, config, config, Value.NULL).value().object(),
        config,
        Value.NULL);
  }

  List<String> calls() {
    try {
      return Files.readAllLines(folder.resolve("calls.log"));
    } catch (IOException e) {
      return List.of();
    }
  }

  static void await(BooleanSupplier condition) throws InterruptedException {
    for (int i = 0; i < 3000 && !condition.getAsBoolean(); i++) {
      Thread.sleep(10);
    }
    assertThat(condition.getAsBoolean()).isTrue();
  }

  @Override
  public void close() {
    providers.close();
  }
}
