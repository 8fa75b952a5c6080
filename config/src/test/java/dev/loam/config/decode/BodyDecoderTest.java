package dev.loam.config.decode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Body;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.Documentation;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.Nesting;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.Values;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BodyDecoderTest {
  private static final ObjectSchema PORT =
      ObjectSchema.of(Map.of("port", AttributeSchema.required(Type.NUMBER)));
  private static final ObjectSchema LEGACY =
      new ObjectSchema(
          NameMap.copyOf(
              Map.of(
                  "id",
                  AttributeSchema.computed(Type.STRING),
                  "route",
                  AttributeSchema.optional(Type.list(PORT.type())))),
          NameMap.copyOf(
              Map.of(
                  "rule",
                  new NestedSchema(Nesting.LIST, PORT, 0, 3),
                  "limits",
                  new NestedSchema(Nesting.SINGLE, PORT, 0, 0))),
          Documentation.NONE);
  private static final Scope SCOPE =
      Scope.of(
          Map.of(
              "later",
              Value.DYNAMIC,
              "secret",
              Value.tuple(List.of(Value.of(1))).withMarks(Marks.SENSITIVE)),
          FunctionTable.EMPTY);

  private final Diagnostics diagnostics = new Diagnostics();

  private Body parse(String source) {
    return Hcl.parseFile(
        new SourceFile(source.startsWith("{") ? "main.tf.json" : "main.tf", source), diagnostics);
  }

  private Value decode(String source, ObjectSchema schema) {
    Value value = BodyDecoder.decode(parse(source), schema, SCOPE, diagnostics);
    assertThat(value.type().conformsTo(schema.type())).isTrue();
    return value;
  }

  private static String dynamic(String type, String collection) {
    return "dynamic "
        + type
        + " {\nfor_each = "
        + collection
        + "\ncontent { port = "
        + type
        + ".value }\n}\n";
  }

  private static List<String> ports(Value blocks) {
    return blocks.elements().stream()
        .map(block -> block.attribute("port").asNumber().toPlainString())
        .toList();
  }

  @Test
  void anEmptyBodyHasNullsAndNoBlocks() {
    assertThat(decode("", LEGACY)).isEqualTo(LEGACY.emptyValue());
  }

  @Test
  void dynamicBlocksExpandInPlace() {
    assertThat(
            ports(
                decode(dynamic("rule", "{ b = 2, a = \"1\" }") + "rule { port = 3 }", LEGACY)
                    .attribute("rule")))
        .containsExactly("1", "2", "3");
    assertThat(diagnostics.list()).isEmpty();
  }

  @Test
  void anUnknownCollectionMakesAllBlocksOfItsTypeUnknown() {
    assertThat(decode("rule { port = 1 }\n" + dynamic("rule", "later"), LEGACY).attribute("rule"))
        .isEqualTo(Value.unknown(Type.list(PORT.type())));
  }

  @Test
  void aSensitiveCollectionMarksTheArguments() {
    assertThat(Values.markedPaths(decode(dynamic("rule", "secret"), LEGACY)))
        .map(marked -> marked.path().toString())
        .containsExactly(".rule[0].port");
  }

  @Test
  void aLegacyListOfObjectsMayBeWrittenAsBlocks() {
    Value expected = decode("route = [{ port = 1 }]", LEGACY);
    assertThat(decode("route { port = 1 }", LEGACY)).isEqualTo(expected);
    assertThat(decode(dynamic("route", "[1]"), LEGACY)).isEqualTo(expected);
    assertThat(decode("{\"route\": [{\"port\": 1}]}", LEGACY)).isEqualTo(expected);
    assertThat(diagnostics.list()).isEmpty();
  }

  @Test
  void anAttributeWhoseDynamicBlocksMakeNothingIsUnset() {
    assertThat(decode(dynamic("route", "[]"), LEGACY).attribute("route").isNull()).isTrue();
    assertThat(decode("route = []", LEGACY).attribute("route").isNull()).isFalse();
  }

  @Test
  void nestedAttributesMayLeaveOutWhatIsOptionalButAreNotBlocks() {
    ObjectSchema inner =
        ObjectSchema.of(
            Map.of(
                "port",
                AttributeSchema.required(Type.NUMBER),
                "note",
                AttributeSchema.optional(Type.STRING)));
    NestedSchema nested = new NestedSchema(Nesting.LIST, inner, 0, 0);
    ObjectSchema schema =
        ObjectSchema.of(
            Map.of(
                "rules",
                new AttributeSchema(
                    nested.attributeType(),
                    nested,
                    false,
                    true,
                    false,
                    false,
                    false,
                    Documentation.NONE)));
    assertThat(ports(decode("rules = [{ port = 1 }]", schema).attribute("rules")))
        .containsExactly("1");
    decode("rules { port = 1 }", schema);
    assertThat(diagnostics.list())
        .extracting(Diagnostic::summary)
        .containsExactly("Unsupported block type");
  }

  @Test
  void labelledBlocksFormAMap() {
    ObjectSchema schema =
        new ObjectSchema(
            NameMap.of(),
            NameMap.copyOf(Map.of("rule", new NestedSchema(Nesting.MAP, PORT, 0, 0))),
            Documentation.NONE);
    Value value =
        decode("rule a { port = 1 }\n" + dynamic("rule", "{ b = 2 }\nlabels = [rule.key]"), schema);
    assertThat(value.attribute("rule").entries().keySet()).containsExactly("a", "b");
  }

  @Test
  void reportsEveryMistake() {
    decode(
        "id = \"x\"\nlimits {}\nlimits { port = \"x\" }\n"
            + dynamic("rule", "[1, 2, 3, 4]")
            + dynamic("rules", "[]")
            + dynamic("route", "null"),
        LEGACY);
    assertThat(diagnostics.list())
        .extracting(Diagnostic::summary)
        .containsExactlyInAnyOrder(
            "Read-only attribute",
            "Missing required argument",
            "Wrong type of argument",
            "Too many limits blocks",
            "Too many rule blocks",
            "Unsupported block type",
            "Invalid for_each in a dynamic block");
  }

  @Test
  void locatesAPath() {
    Body body = parse("rule { port = 1 }\nrule { port = 22 }\n" + dynamic("limits", "[1]"));
    assertThat(
            BodyLocator.find(
                    body, LEGACY, ValuePath.ROOT.attribute("rule").index(1).attribute("port"))
                .text())
        .isEqualTo("22");
    assertThat(
            BodyLocator.find(body, LEGACY, ValuePath.ROOT.attribute("limits").attribute("port"))
                .text())
        .isEqualTo("limits.value");
    assertThat(BodyLocator.find(body, LEGACY, ValuePath.ROOT.attribute("id"))).isNull();
  }
}
