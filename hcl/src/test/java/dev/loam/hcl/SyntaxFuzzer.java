package dev.loam.hcl;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.format.Formatter;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The target of {@code scripts/fuzz}. Any exception is a finding. */
public final class SyntaxFuzzer {
  private SyntaxFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String text = new String(input, StandardCharsets.UTF_8);
    Diagnostics diagnostics = new Diagnostics();
    for (String name : List.of("main.tf", "main.tf.json")) {
      Body body = Hcl.parseFile(new SourceFile(name, text), diagnostics);
      body.references();
      body.content(BodySchema.builder().required("a").block("b", "name").build(), diagnostics);
      body.attributes(diagnostics)
          .values()
          .forEach(
              argument -> Evaluator.evaluate(argument.expression(), TestScope.SCOPE, diagnostics));
    }
    Evaluator.evaluate(
        Hcl.parseTemplate(new SourceFile("template", text), diagnostics),
        TestScope.SCOPE,
        diagnostics);
    for (Diagnostic diagnostic : diagnostics.list()) {
      Range range = diagnostic.range();
      if (range.text().length() > text.length()
          || range.endPosition().line() < range.startPosition().line()) {
        throw new AssertionError("impossible range in " + diagnostic);
      }
    }
    Diagnostics syntax = new Diagnostics();
    String formatted = Formatter.format(new SourceFile("main.tf", text), syntax);
    if (!syntax.hasErrors()) {
      TestScope.parseFile("formatted.tf", formatted);
    }
  }
}
