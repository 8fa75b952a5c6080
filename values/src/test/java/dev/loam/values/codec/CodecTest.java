package dev.loam.values.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.NumberValue;
import dev.loam.values.Refinement;
import dev.loam.values.Type;
import dev.loam.values.Type.ObjectType;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CodecTest {
  @Property(seed = "1", tries = 500)
  void jsonRoundTrips(@ForAll long seed) {
    RandomValues random = new RandomValues(seed, false);
    Value value = random.value(random.type(3));
    for (Type constraint : List.of(value.type(), Type.ANY)) {
      assertThat(ValueJson.decode(Json.indent(ValueJson.encode(value, constraint)), constraint))
          .isEqualTo(value);
    }
  }

  @Property(seed = "1", tries = 500)
  void messagePackRoundTrips(@ForAll long seed) {
    RandomValues random = new RandomValues(seed, true);
    Value value = random.value(random.type(3));
    for (Type constraint : List.of(value.type(), Type.ANY)) {
      assertThat(ValueMessagePack.decode(ValueMessagePack.encode(value, constraint), constraint))
          .isEqualTo(value);
    }
  }

  @Test
  void jsonIsEscapedAndIndentedAsInStateFiles() {
    Value value =
        Value.object(
            Map.of(
                "<é😀",
                Value.of("&/\u2028\u001f"),
                "b",
                Value.tuple(List.of(Value.object(Map.of()), Value.tuple(List.of())))));
    assertThat(Json.indent(ValueJson.encode(value, value.type())))
        .asString(StandardCharsets.UTF_8)
        .isEqualTo(
            """
            {
              "\\u003cé😀": "\\u0026/\\u2028\\u001f",
              "b": [
                {},
                []
              ]
            }\
            """);
    assertThat(ValueJson.encode(Value.of(1), Type.ANY))
        .asString(StandardCharsets.UTF_8)
        .isEqualTo("{\"value\":1,\"type\":\"number\"}");
  }

  @Test
  void indentingLeavesStringsAlone() {
    String json = " {\"a\\\\\" :\n[ ],\"b\":[\"\\\", {x: [\",{ }]} ";
    assertThat(Json.indent(json.getBytes(UTF_8)))
        .asString(UTF_8)
        .isEqualTo(
            """
            {
              "a\\\\": [],
              "b": [
                "\\", {x: [",
                {}
              ]
            }\
            """);
  }

  @Test
  void aDocumentHoldsNothingOfTheOnesBeforeOrInsideIt() {
    assertThatThrownBy(() ->
            Json.bytes(out -> {
              out.writeString("lost");
              throw new IllegalStateException();
            }))
        .isInstanceOf(IllegalStateException.class);
    assertThat(Json.bytes(out -> out.writeStartArray())).asString(UTF_8).isEqualTo("[");
    assertThat(Json.bytes(out -> out.writeNumber(1))).asString(UTF_8).isEqualTo("1");
    assertThat(
            Json.bytes(out ->
                out.writeStartArray()
                    .writeNumber(Json.bytes(inner -> inner.writeString("abc")).length)
                    .writeEndArray()))
        .asString(UTF_8)
        .isEqualTo("[5]");
  }

  @Test
  void optionalAttributesSurviveInTypes() {
    Type type =
        new ObjectType(
            NameMap.copyOf(Map.of("a", Type.ANY, "b", Type.set(Type.BOOL))), Set.of("b"));
    assertThat(ValueJson.decodeType(ValueJson.encodeType(type))).isEqualTo(type);
  }

  @Test
  void wireFormsAreThoseOfTheProtocol() {
    assertThat(hex(Value.of(300))).isEqualTo("cd012c");
    assertThat(hex(NumberValue.parse("0.5").orElseThrow())).isEqualTo("cb3fe0000000000000");
    assertThat(hex(NumberValue.parse("0.1").orElseThrow())).isEqualTo("a3302e31");
    assertThat(hex(Value.unknown(Type.STRING))).isEqualTo("d40000");
    assertThat(hex(Value.unknown(Type.STRING, Refinement.NOT_NULL.withPrefix("a-"))))
        .isEqualTo("c7070c8201c202a2612d");
  }

  private static String hex(Value value) {
    return HexFormat.of().formatHex(ValueMessagePack.encode(value, value.type()));
  }

  @Test
  void badInputIsReportedWithItsPlace() {
    Type type = Type.object(Map.of("a", Type.list(Type.NUMBER)));
    assertThatThrownBy(
            () -> ValueJson.decode("{\"a\":[1,{}]}".getBytes(StandardCharsets.UTF_8), type))
        .isInstanceOfSatisfying(
            ValueException.class, failure -> assertThat(failure.path()).hasToString(".a[1]"));
    assertThatThrownBy(() -> ValueJson.decodeImplied("{\n\"a\": secret"))
        .hasMessageContaining("line 2")
        .hasMessageNotContaining("secret");
    for (String bytes : List.of("", "81a161", "81a161dd7fffffff", "81db7fffffff", "c1")) {
      assertThatThrownBy(() -> ValueMessagePack.decode(HexFormat.of().parseHex(bytes), type))
          .isInstanceOf(ValueException.class);
    }
    assertThatThrownBy(() -> ValueJson.encode(Value.TRUE.withMarks(Marks.EPHEMERAL), Type.BOOL))
        .isInstanceOf(ValueException.class);
  }

  @Test
  void halfASurrogatePairIsReplacedWithOrWithoutAType() {
    byte[] json = "\"a\\ud800\"".getBytes(UTF_8);
    assertThat(ValueJson.decode(json, Type.STRING))
        .isEqualTo(ValueJson.decodeImplied(json))
        .isEqualTo(Value.of("a\uFFFD"));
  }
}
