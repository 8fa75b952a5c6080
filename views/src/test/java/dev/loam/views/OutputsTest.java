package dev.loam.views;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.state.OutputValue;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.views.value.Outputs;
import dev.loam.views.value.ValueText;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OutputsTest {
  @Test
  void printsValuesInTheLanguagesSyntax() {
    Value value =
        Value.object(
            Map.of(
                "set",
                Value.set(Type.NUMBER, List.of(Value.of(1))),
                "none",
                Value.nullOf(Type.list(Type.map(Type.STRING))),
                "lines",
                Value.of("a\nEOT"),
                "odd",
                Value.of("\u001b\u00a0é\""),
                "empty",
                Value.map(Type.STRING, Map.of())));
    assertThat(ValueText.of(value))
        .isEqualTo(
            """
            {
              "empty" = tomap({})
              "lines" = <<-EOT_
              a
              EOT
              EOT_
              "none" = tolist(null) /* of map of string */
              "odd" = "\\x1b\\u00a0é\\""
              "set" = toset([
                1,
              ])
            }\
            """);
  }

  @Test
  void hidesSensitiveOutputsInTheListButNotInJson() {
    NameMap<OutputValue> outputs =
        NameMap.copyOf(Map.of("key", new OutputValue(Value.of("s<"), true)));
    assertThat(Screen.of(terminal -> Outputs.printAll(terminal, outputs)))
        .isEqualTo("key = <sensitive>\n");
    assertThat(Screen.of(terminal -> Outputs.printAllJson(terminal, outputs)))
        .isEqualTo(
"""
{
  "key": {
    "sensitive": true,
    "type": "string",
    "value": "s\\u003c"
  }
}
""");
  }

  @Test
  void printsRawTextUntouched() {
    assertThat(Screen.of(terminal -> Outputs.printRaw(terminal, "a", Value.of("\u001b[1m"))))
        .isEqualTo("\u001b[1m");
    assertThatThrownBy(
            () -> Screen.of(terminal -> Outputs.printRaw(terminal, "a", Value.tuple(List.of()))))
        .isInstanceOf(DiagnosticException.class);
  }
}
