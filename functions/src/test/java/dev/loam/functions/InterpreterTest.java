package dev.loam.functions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.hcl.eval.Function;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InterpreterTest {
  @TempDir Path folder;

  @Test
  void bothSyntaxesReadNamesAndFiles() throws IOException {
    Files.writeString(folder.resolve("note"), "hi");
    Files.writeString(folder.resolve("a.hcl"), "text = \"${file(\"note\")} ${who}\"");
    Files.writeString(folder.resolve("a.json"), "{\"text\": \"hi ${who}\"}");
    Interpreter hcl = Interpreter.in(folder).with("who", Value.of("Ada"));
    Value expected = Value.object(Map.of("text", Value.of("hi Ada")));
    assertThat(hcl.evaluate(hcl.parse(Path.of("a.hcl")))).isEqualTo(expected);
    assertThat(hcl.evaluate(hcl.parse(Path.of("a.json")))).isEqualTo(expected);
  }

  @Test
  void aProgramsOwnFunctionsPassUnknownsOn() {
    Function twice =
        Function.builder("Doubles a number.")
            .parameter("number", Type.NUMBER)
            .returns(Type.NUMBER)
            .build((given, _) -> given.getFirst().asNumber().multiply(Value.of(2)));
    Interpreter hcl =
        Interpreter.in(folder)
            .withFunction("twice", twice)
            .with("later", Value.unknown(Type.NUMBER));
    assertThat(hcl.evaluate("twice(\"21\")")).isEqualTo(Value.of(42));
    assertThat(hcl.evaluate("twice(later)").isKnown()).isFalse();
    assertThatThrownBy(() -> hcl.withFunction("upper", twice)).hasMessageContaining("built-in");
  }

  @Test
  void everyMistakeIsThrownWithItsPlace() throws IOException {
    Interpreter hcl = Interpreter.in(folder);
    Files.writeString(folder.resolve("a.hcl"), "a = absent\nb = uper(\"x\")\n");
    assertThatThrownBy(() -> hcl.evaluate(hcl.parse(Path.of("a.hcl"))))
        .isInstanceOf(DiagnosticException.class)
        .hasMessageContainingAll("a.hcl:1", "a.hcl:2", "upper");
    assertThatThrownBy(() -> hcl.evaluate("1 +")).isInstanceOf(DiagnosticException.class);
    Files.write(folder.resolve("a.hcl"), new byte[] {(byte) 0xff});
    assertThatThrownBy(() -> hcl.parse(Path.of("a.hcl"))).hasMessageContaining("UTF-8");
  }
}
