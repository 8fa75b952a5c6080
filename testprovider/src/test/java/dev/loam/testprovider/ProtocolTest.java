package dev.loam.testprovider;

import static dev.loam.testprovider.Bench.THING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.hcl.eval.FunctionException;
import dev.loam.model.Bytes;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.provider.NoAnswerException;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.provider.Reply;
import dev.loam.model.run.Log;
import dev.loam.model.schema.Nesting;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProtocolTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {5, 6})
  void makesEveryCall(int protocol) throws IOException {
    try (Bench bench =
        new Bench(folder, protocol == 5 ? FakeMirror.FIVE : FakeMirror.SIX, Map.of(), Log.OFF)) {
      ObjectSchema nested = bench.schema().resource(ResourceMode.MANAGED, "fake_nested").object();
      assertThat(nested.type()).isEqualTo(new FakeSchemas(protocol).resource("fake_nested").type());
      assertThat(nested.blocks().get("group_block").nesting()).isEqualTo(Nesting.GROUP);
      assertThat(nested.attributes().get("password_wo").writeOnly()).isTrue();
      Provider provider = bench.configured();
      RemoteObject created = managesObjects(bench, provider);
      bringsObjectsIn(bench, provider, created);
      servesTheRest(bench, provider);
      reportsFaults(bench, provider);
      assertThat(bench.calls()).containsOnlyOnce("schema");
    }
  }

  private RemoteObject managesObjects(Bench bench, Provider provider) {
    Value config = bench.thing("name", "a", "value", "one", "password_wo", "hush");
    assertThat(provider.validate(ResourceMode.MANAGED, THING, config)).isEmpty();
    RemoteObject created = Bench.create(provider, config).value().object();
    assertThat(created.identity()).isEqualTo(Value.object(Map.of("id", Value.of("a-1"))));
    assertThat(folder.resolve("cloud/a-1.json")).content().contains("hush");
    assertThat(provider.read(THING, created, Value.object(Map.of("note", Value.of("n")))).value())
        .isEqualTo(created);
    assertThat(bench.calls())
        .contains(
            "create fake_thing a private=planned", "read fake_thing a private=applied meta=n");
    return created;
  }

  private static void bringsObjectsIn(Bench bench, Provider provider, RemoteObject created) {
    assertThat(
            provider
                .upgrade(THING, 0, json("{\"name\":\"a\",\"label\":\"old\"}"), null)
                .value()
                .attribute("value"))
        .isEqualTo(Value.of("old"));
    assertThat(
            provider
                .upgrade(THING, 0, Bytes.EMPTY, NameMap.copyOf(Map.of("label", "flat")))
                .value()
                .attribute("value"))
        .isEqualTo(Value.of("flat"));
    assertThat(provider.upgradeIdentity(THING, 0, json("{\"key\":\"a-1\"}")).value())
        .isEqualTo(created.identity());
    assertThat(
            provider
                .importObject(THING, null, created.identity())
                .value()
                .getFirst()
                .object()
                .value()
                .attribute("id"))
        .isEqualTo(Value.of("a-1"));
    StoredObject stored =
        new StoredObject(
            new ProviderAddress(ModulePath.ROOT, bench.source, null),
            1,
            json("{\"id\":\"a-1\"}"),
            null,
            List.of(),
            1,
            Bytes.EMPTY,
            json("kept"),
            List.of(),
            false,
            false);
    assertThat(provider.move("fake_nested", THING, stored).value().privateData())
        .isEqualTo(json("kept"));
  }

  private static void servesTheRest(Bench bench, Provider provider) {
    assertThat(
            provider
                .readData("fake_lookup", Bench.fill(FakeSchemas.LOOKUP, "id", "a-1"), Value.NULL)
                .value()
                .attribute("value"))
        .isEqualTo(Value.of("one"));
    Provider.Lease lease =
        provider
            .open("fake_lease", Bench.fill(FakeSchemas.LEASE, "name", "l", "renew_after_ms", "50"))
            .value()
            .lease();
    assertThat(provider.renew("fake_lease", lease.privateData()).value().renewAt())
        .isAfterOrEqualTo(lease.renewAt());
    assertThat(provider.close("fake_lease", lease.privateData())).isEmpty();
    assertThat(bench.calls())
        .endsWith("open fake_lease l", "renew fake_lease l", "close fake_lease l");
    assertThat(provider.call("join", List.of(Value.of("-"), Value.of("a"), Value.of("b"))))
        .isEqualTo(Value.of("a-b"));
    assertThatThrownBy(() -> provider.call("join", List.of(Value.of("-"), Value.of(""))))
        .isInstanceOfSatisfying(
            FunctionException.class, e -> assertThat(e.argument()).isEqualTo(1));
  }

  private static void reportsFaults(Bench bench, Provider provider) {
    Reply<Provider.Applied> partial =
        Bench.create(provider, bench.thing("name", "p", "fault", "partial", "legacy", "true"));
    assertThat(partial.failed()).isTrue();
    assertThat(partial.value().legacy()).isTrue();
    assertThat(partial.value().object().value().isNull()).isFalse();
    assertThat(Bench.create(provider, bench.thing("name", "w", "fault", "warning")).diagnostics())
        .singleElement()
        .matches(problem -> !problem.isError());
    assertThat(
            Bench.create(provider, bench.thing("name", "e", "fault", "attribute_error"))
                .diagnostics()
                .getFirst()
                .path())
        .isEqualTo(ValuePath.ROOT.attribute("value"));
    assertThatThrownBy(
            () -> Bench.create(provider, bench.thing("name", "t", "fault", "wrong_type")))
        .isInstanceOf(NoAnswerException.class)
        .hasMessageContaining(".value");
    assertThatThrownBy(() -> Bench.create(provider, bench.thing("name", "r", "fault", "rpc_error")))
        .isInstanceOf(NoAnswerException.class)
        .hasMessageContaining("100% scripted + naïve");
  }

  @Test
  void respectsAnOlderProviderWithFewStreams() throws Exception {
    try (Bench bench =
            new Bench(
                folder,
                FakeMirror.FIVE,
                Map.of("FAKE_NO_CAPABILITIES", "1", "FAKE_STREAM_LIMIT", "3"),
                Log.OFF);
        ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      bench.providers.warm(bench.source);
      bench.configured().close();
      Provider provider = bench.configured();
      List<Callable<RemoteObject>> calls = new ArrayList<>();
      for (int i = 0; i < 100; i++) {
        Value config =
            bench.thing("name", "n" + i, "value", "x".repeat(i % 20 == 0 ? 3_000_000 : i));
        calls.add(() -> Bench.create(provider, config).value().object());
      }
      List<RemoteObject> created =
          threads.invokeAll(calls).stream().map(Future::resultNow).toList();
      for (int i = 0; i < 100; i++) {
        assertThat(created.get(i).value().attribute("id")).isEqualTo(Value.of("n" + i + "-1"));
      }
      Value none = Value.nullOf(created.getLast().value().type());
      assertThat(
              provider
                  .plan(THING, created.getLast(), none, none, Value.NULL)
                  .value()
                  .object()
                  .privateData())
          .isEqualTo(json("applied"));
      assertThat(bench.calls())
          .noneMatch(call -> call.startsWith("plan-delete"))
          .filteredOn("schema"::equals)
          .hasSize(2);
    }
  }

  private static Bytes json(String text) {
    return Bytes.wrap(text.getBytes(UTF_8));
  }
}
