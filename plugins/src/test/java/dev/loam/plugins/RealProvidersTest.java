package dev.loam.plugins;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.loam.hcl.eval.FunctionException;
import dev.loam.model.Bytes;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.ProviderSchema;
import dev.loam.plugins.ProviderProcesses.Executable;
import dev.loam.plugins.ProviderProcesses.Settings;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.codec.ValueJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drives unmodified providers from the test tools. */
class RealProvidersTest {
  private static final Path MIRROR =
      Path.of(
          requireNonNullElse(
              System.getenv("LOAM_TEST_TOOLS"),
              requireNonNullElse(System.getenv("XDG_CACHE_HOME"), System.getenv("HOME") + "/.cache")
                  + "/loam-test-tools"),
          "providers/plugins");

  @TempDir Path folder;
  private ProviderProcesses providers;

  @BeforeEach
  void open() {
    assumeTrue(Files.isDirectory(MIRROR), "run scripts/install-test-tools");
    providers =
        new ProviderProcesses(
            new Settings(
                folder,
                Map.of("TMPDIR", folder.toString()),
                folder.resolve("cache"),
                Log.OFF,
                Log.OFF,
                new Secrets(),
                (_, _, _, _) -> null,
                new SharedSchemas()),
            RealProvidersTest::installed);
  }

  @AfterEach
  void close() {
    if (providers != null) {
      providers.close();
    }
  }

  private static Executable installed(ProviderSource source) {
    try (Stream<Path> files = Files.walk(MIRROR.resolve(source.toString()))) {
      Path file = files.filter(Files::isRegularFile).findFirst().orElseThrow();
      return new Executable(file, file.getParent().getParent().getFileName().toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ProviderSource source(String name) {
    return ProviderSource.implied(name, ProviderSource.TERRAFORM_REGISTRY);
  }

  private Provider configured(String name) {
    Provider provider = providers.start(source(name));
    Value config = providers.schema(source(name)).configuration().emptyValue();
    assertThat(provider.validateConfiguration(config)).isEmpty();
    assertThat(provider.configure(config)).isEmpty();
    return provider;
  }

  private Value config(
      String provider, ResourceMode mode, String type, Map<String, Value> arguments) {
    Map<String, Value> values =
        new HashMap<>(
            providers
                .schema(source(provider))
                .resource(mode, type)
                .object()
                .emptyValue()
                .entries());
    values.putAll(arguments);
    return Value.object(values);
  }

  @Test
  void takesAnObjectThroughItsWholeLife() {
    Provider random = configured("random");
    String type = "random_string";
    Value config = config("random", ResourceMode.MANAGED, type, Map.of("length", Value.of(12)));
    RemoteObject absent = RemoteObject.absent(config.type());
    assertThat(random.validate(ResourceMode.MANAGED, type, config)).isEmpty();
    RemoteObject planned = random.plan(type, absent, config, config, Value.NULL).value().object();
    assertThat(planned.value().attribute("result").isKnown()).isFalse();
    RemoteObject created =
        random.apply(type, absent.value(), planned, config, Value.NULL).value().object();
    assertThat(created.value().attribute("result").asString()).hasSize(12);
    long version =
        providers.schema(source("random")).resource(ResourceMode.MANAGED, type).version();
    assertThat(
            random
                .upgrade(
                    type,
                    version,
                    Bytes.wrap(ValueJson.encode(created.value(), config.type())),
                    null)
                .value())
        .isEqualTo(created.value());
    assertThat(random.read(type, created, Value.NULL).value().value()).isEqualTo(created.value());
    Value longer = Value.object(created.value().entries().with("length", Value.of(13)));
    assertThat(
            random
                .plan(
                    type,
                    created,
                    longer,
                    Value.object(config.entries().with("length", Value.of(13))),
                    Value.NULL)
                .value()
                .replacePaths())
        .containsExactly(ValuePath.ROOT.attribute("length"));
    assertThat(
            random
                .importObject(type, "abc", Value.NULL)
                .value()
                .getFirst()
                .object()
                .value()
                .attribute("length"))
        .isEqualTo(Value.of(3));
    assertThat(
            random
                .apply(type, created.value(), absent, absent.value(), Value.NULL)
                .value()
                .object()
                .value()
                .isNull())
        .isTrue();
  }

  @Test
  void namesTheAttributeThatAProviderRejects() {
    Value config =
        config("random", ResourceMode.MANAGED, "random_string", Map.of("length", Value.of(0)));
    assertThat(configured("random").validate(ResourceMode.MANAGED, "random_string", config))
        .isNotEmpty()
        .allMatch(problem ->
            problem.isError() && ValuePath.ROOT.attribute("length").equals(problem.path()));
  }

  @Test
  void opensAnEphemeralResource() {
    Provider random = configured("random");
    Value config =
        config("random", ResourceMode.EPHEMERAL, "random_password", Map.of("length", Value.of(9)));
    Provider.Opened opened = random.open("random_password", config).value();
    assertThat(opened.value().attribute("result").asString()).hasSize(9);
    assertThat(random.close("random_password", opened.lease().privateData())).isEmpty();
  }

  @Test
  void readsThroughTheOldSdk() {
    Value config =
        config(
            "template",
            ResourceMode.DATA,
            "template_file",
            Map.of("template", Value.of("${1 + 2}")));
    assertThat(
            configured("template")
                .readData("template_file", config, Value.NULL)
                .value()
                .attribute("rendered"))
        .isEqualTo(Value.of("3"));
  }

  @Test
  void speaksProtocolSix() {
    Value config =
        config(
            "restapi",
            ResourceMode.MANAGED,
            "restapi_object",
            Map.of("path", Value.of("/things"), "data", Value.of("not JSON")));
    assertThat(
            providers
                .start(source("restapi"))
                .validate(ResourceMode.MANAGED, "restapi_object", config))
        .anyMatch(problem -> ValuePath.ROOT.attribute("data").equals(problem.path()));
  }

  @Test
  void callsFunctions() {
    Provider time = providers.start(source("time"));
    assertThat(
            time.call("rfc3339_parse", List.of(Value.of("2020-02-03T00:00:00Z"))).attribute("day"))
        .isEqualTo(Value.of(3));
    assertThatThrownBy(() -> time.call("rfc3339_parse", List.of(Value.of("soon"))))
        .isInstanceOfSatisfying(FunctionException.class, e -> assertThat(e.argument()).isZero());
  }

  @Test
  void carriesManyCallsAtOnceAndLargeOnes() throws Exception {
    Provider provider = configured("null");
    List<Callable<Boolean>> calls = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      Value triggers =
          Value.map(
              Type.STRING, Map.of("n", Value.of(("" + i).repeat(i % 100 == 0 ? 700_000 : 1))));
      Value config =
          config("null", ResourceMode.MANAGED, "null_resource", Map.of("triggers", triggers));
      calls.add(() ->
          provider
              .plan("null_resource", RemoteObject.absent(config.type()), config, config, Value.NULL)
              .value()
              .object()
              .value()
              .attribute("triggers")
              .equals(triggers));
    }
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      assertThat(threads.invokeAll(calls)).allMatch(Future::resultNow);
    }
  }

  @Test
  void decodesEveryTypeOfALargeProvider() {
    ProviderSchema google = providers.schema(source("google"));
    assertThat(google.types(ResourceMode.MANAGED)).hasSizeGreaterThan(1000);
    for (ResourceMode mode : ResourceMode.values()) {
      assertThat(google.types(mode)).allMatch(type -> google.resource(mode, type) != null);
    }
    assertThat(
            google
                .resource(ResourceMode.MANAGED, "google_sql_user")
                .object()
                .attributes()
                .get("password_wo")
                .writeOnly())
        .isTrue();
    assertThat(google.resource(ResourceMode.MANAGED, "google_pubsub_topic").identity()).isNotNull();
    assertThat(google.meta().attributes()).containsKey("module_name");
  }
}
