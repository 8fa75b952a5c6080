package example;

import dev.loam.functions.Interpreter;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Content;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Reads the service blocks of a file, and then evaluates an expression over them. */
public final class ReadServices {
  public static void main(String[] arguments) throws IOException {
    Interpreter hcl = Interpreter.in(Path.of("")).with("network", Value.of("10.0.0.0/24"));

    Diagnostics diagnostics = new Diagnostics();
    BodySchema schema = BodySchema.builder().block("service", "name").build();
    Content file = hcl.parse(Path.of(arguments[0])).content(schema, diagnostics);
    diagnostics.throwIfErrors();

    Map<String, Value> services = new HashMap<>();
    for (Block service : file.blocks()) {
      services.put(service.labels().getFirst(), hcl.evaluate(service.body()));
    }

    hcl = hcl.with("service", Value.object(services));
    System.out.println(hcl.evaluate("join(\" \", flatten(values(service)[*].hosts))").asString());
    try {
      hcl.evaluate("service.wbe.hosts");
    } catch (DiagnosticException mistake) {
      System.out.println(mistake.getMessage());
    }
  }
}
