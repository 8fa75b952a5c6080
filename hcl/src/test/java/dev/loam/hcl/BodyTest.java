package dev.loam.hcl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Content;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Overlay;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.Value;
import java.util.List;
import org.junit.jupiter.api.Test;

class BodyTest {
  private static final BodySchema SCHEMA =
      BodySchema.builder().required("size").optional("note").block("disk", "name").build();
  private final Diagnostics diagnostics = new Diagnostics();

  @Test
  void bothSyntaxesGiveTheSameContent() {
    for (Body body :
        List.of(
            TestScope.parseFile("a.tf", "size = 1 + 1\ndisk a {}\ndisk \"b\" {}\ndisk b {}"),
            TestScope.parseFile(
                "a.tf.json",
                "{\"//\": 0, \"size\": \"${1 + 1}\", \"disk\": [{\"a\": {}}, {\"b\": [{},"
                    + " {}]}]}"))) {
      Content content = body.content(SCHEMA, diagnostics);
      assertThat(Evaluator.evaluate(content.expression("size"), TestScope.SCOPE, diagnostics))
          .isEqualTo(Value.of(2));
      assertThat(content.blocks())
          .map(block -> block.labels().getFirst())
          .containsExactly("a", "b", "b");
    }
    assertThat(diagnostics.list()).isEmpty();
  }

  @Test
  void jsonStringsArePlainTextInConstants() {
    Expression note =
        TestScope.parseFile("a.json", "{\"note\": \"${1}\"}")
            .attributes(diagnostics)
            .get("note")
            .expression();
    assertThat(Evaluator.evaluate(note, Scope.CONSTANT, diagnostics)).isEqualTo(Value.of("${1}"));
  }

  @Test
  void reportsWhatTheSchemaDoesNotAllow() {
    TestScope.parseFile("a.tf", "sise = 1\nnote {}\ndisk {}\ndisk a b {}")
        .content(SCHEMA, diagnostics);
    assertThat(diagnostics.list())
        .extracting(Diagnostic::summary)
        .containsExactly(
            "Unsupported argument",
            "Unsupported block type",
            "Missing required argument",
            "Missing block label",
            "Too many block labels");
  }

  @Test
  void referencesLeaveOutBoundNames() {
    for (Body body :
        List.of(
            TestScope.parseFile(
                "a.tf",
                """
                dynamic "rule" {
                  for_each = rule.all[0]
                  content {
                    a = [for v in rule.value : { key = v, (b.c["d"][v].e) = 1 }]
                  }
                }
                """),
            TestScope.parseFile(
                "a.json",
                """
                {"dynamic": {"rule": {"for_each": "${rule.all.0}", "iterator": "it", "content": {"a": "${it.key}${b.c[\\"d\\"]}"}}}}
                """))) {
      assertThat(body.references())
          .map(Traversal::toString)
          .containsExactly("rule.all[0]", "b.c[\"d\"]");
    }
  }

  @Test
  void nullIsANameWhereAReferenceIsExpected() {
    assertThat(Expressions.asTraversal(TestScope.parse("null.west"))).hasToString("null.west");
    assertThat(Expressions.asTraversal(TestScope.parse("null[*]"))).isNull();
  }

  @Test
  void anOverlayHidesWhatItReplaces() {
    Body base =
        TestScope.parseFile(
            "a.tf", "size = old.size\nnote = kept.note\ndynamic \"disk\" { for_each = old.disks }");
    Body merged =
        Overlay.of(base, TestScope.parseFile("b.json", "{\"size\": 2, \"disk\": {\"new\": {}}}"));
    assertThat(merged.content(SCHEMA, diagnostics).blocks()).hasSize(1);
    assertThat(merged.references()).map(Traversal::toString).containsExactly("kept.note");
    assertThat(diagnostics.list()).isEmpty();
  }
}
