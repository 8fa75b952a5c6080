package dev.loam.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Value;
import dev.loam.values.convert.Conversions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;

/** What the tests of this module share. */
final class Fixtures {
  private Fixtures() {}

  /** An object of the schema, from an HCL expression that leaves out the null attributes. */
  static Value object(ObjectSchema schema, String source) {
    Map<String, Value> attributes = new HashMap<>(schema.emptyValue().entries());
    attributes.putAll(value(source).entries());
    return Conversions.convert(Value.object(attributes), schema.type());
  }

  static Value value(String source) {
    Diagnostics diagnostics = new Diagnostics();
    Value value =
        Evaluator.evaluate(
            Hcl.parseExpression(new SourceFile("test", source), diagnostics),
            Scope.CONSTANT,
            diagnostics);
    diagnostics.throwIfErrors();
    return value;
  }

  static void await(Callable<Boolean> condition) throws Exception {
    for (int i = 0; i < 3000 && !condition.call(); i++) {
      Thread.sleep(10);
    }
    assertThat(condition.call()).isTrue();
  }

  /** Whether the process has ended. In a container nothing may reap it, so a zombie counts. */
  static boolean hasEnded(long pid) {
    try {
      return Files.readString(Path.of("/proc/" + pid + "/stat")).contains(") Z ");
    } catch (IOException e) {
      return true;
    }
  }
}
