package dev.loam.plugins;

import static dev.loam.plugins.Fixtures.value;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.hcl.eval.FunctionException;
import dev.loam.model.Bytes;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.state.OutputValue;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.plugins.builtin.BuiltinProvider;
import dev.loam.plugins.builtin.BuiltinSchema;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BuiltinProviderTest {
  private static final String DATA = "terraform_data";
  private static final ObjectSchema SCHEMA =
      BuiltinSchema.INSTANCE.resource(ResourceMode.MANAGED, DATA).object();

  private final Provider provider =
      new BuiltinProvider((_, _, workspace, _) ->
          workspace.equals("default")
              ? State.of(Map.of(), Map.of("a", new OutputValue(Value.of(1), true)), List.of())
              : null);

  private Provider.Planned plan(Value prior, Value proposed) {
    return provider
        .plan(
            DATA, new RemoteObject(prior, Bytes.EMPTY, Value.NULL), proposed, proposed, Value.NULL)
        .value();
  }

  @Test
  void updatesForANewInputAndReplacesForANewTrigger() {
    RemoteObject planned = plan(Value.NULL, Fixtures.object(SCHEMA, "{input = 1}")).object();
    assertThat(planned.value().attribute("output")).isEqualTo(Value.unknown(Type.NUMBER));
    Value created =
        provider.apply(DATA, Value.NULL, planned, Value.NULL, Value.NULL).value().object().value();
    assertThat(created.attribute("output")).isEqualTo(Value.of(1));
    assertThat(plan(created, created).object().value()).isEqualTo(created);
    Provider.Planned update =
        plan(created, Value.object(created.entries().with("input", Value.of("1"))));
    assertThat(update.replacePaths()).isEmpty();
    assertThat(update.object().value().entries())
        .containsEntry("id", created.attribute("id"))
        .containsEntry("output", Value.unknown(Type.STRING));
    assertThat(
            plan(created, Value.object(created.entries().with("triggers_replace", Value.DYNAMIC)))
                .replacePaths())
        .containsExactly(ValuePath.ROOT.attribute("triggers_replace"));
  }

  @Test
  void takesOverANullResourceAndNothingElse() {
    StoredObject stored =
        new StoredObject(
            new ProviderAddress(
                ModulePath.ROOT,
                ProviderSource.implied("null", ProviderSource.OPENTOFU_REGISTRY),
                null),
            0,
            Bytes.wrap("{\"id\":\"7\",\"triggers\":{\"a\":\"b\"}}".getBytes(UTF_8)),
            null,
            List.of(),
            0,
            Bytes.EMPTY,
            Bytes.EMPTY,
            List.of(),
            false,
            false);
    assertThat(provider.move(DATA, "null_resource", stored).value().value())
        .isEqualTo(Fixtures.object(SCHEMA, "{id = \"7\", triggers_replace = {a = \"b\"}}"));
    assertThat(provider.move(DATA, "other", stored).failed()).isTrue();
  }

  @Test
  void readsRemoteOutputsOverTheirDefaults() {
    String type = "terraform_remote_state";
    ObjectSchema schema = BuiltinSchema.INSTANCE.resource(ResourceMode.DATA, type).object();
    assertThat(
            provider
                .readData(
                    type,
                    Fixtures.object(schema, "{backend = \"local\", defaults = {a = 0, b = 2}}"),
                    Value.NULL)
                .value()
                .attribute("outputs"))
        .isEqualTo(value("{a = 1, b = 2}"));
    assertThat(
            provider
                .readData(
                    type,
                    Fixtures.object(schema, "{backend = \"local\", workspace = \"none\"}"),
                    Value.NULL)
                .failed())
        .isTrue();
    assertThat(
            provider.validate(
                ResourceMode.DATA,
                type,
                Fixtures.object(schema, "{backend = \"local\", config = []}")))
        .hasSize(1);
  }

  @Test
  void writesAndReadsVariableFiles() {
    Value variables = value("{a = 1, long = {x = [1]}, cc = \"$${x}\", for = null}");
    Value text = provider.call("encode_tfvars", List.of(variables));
    assertThat(text.asString())
        .isEqualTo("a   = 1\ncc  = \"$${x}\"\nfor = null\nlong = {\n  x = [1]\n}\n");
    assertThat(provider.call("decode_tfvars", List.of(text))).isEqualTo(variables);
    assertThat(provider.call("encode_expr", List.of(value("[1, \"a\"]"))))
        .isEqualTo(Value.of("[1, \"a\"]"));
    assertThatThrownBy(() -> provider.call("decode_tfvars", List.of(Value.of("a = var.b"))))
        .isInstanceOf(FunctionException.class);
    assertThatThrownBy(() -> provider.call("encode_tfvars", List.of(value("{\"a b\" = 1}"))))
        .isInstanceOf(FunctionException.class);
  }
}
