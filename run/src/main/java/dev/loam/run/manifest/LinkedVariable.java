package dev.loam.run.manifest;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.values.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A variable that the manifest takes from other roots' outputs.
 *
 * @param text its expression, which starts on that line of the manifest
 */
public record LinkedVariable(String name, String text, int line, List<Source> sources) {
  /** What it reads. Without an output, that may be any. */
  public record Source(String label, @Nullable String key, @Nullable String output) {
    public String root() {
      return RootDescription.name(label, key);
    }
  }

  /** {@code outputs} gives a root's by its name. */
  public Value evaluate(
      Scope scope, java.util.function.Function<String, Value> outputs, Diagnostics diagnostics) {
    Map<String, Value> roots = new HashMap<>();
    for (Source source : sources) {
      Value root =
          Value.object(
              Map.of("name", Value.of(source.root()), "outputs", outputs.apply(source.root())));
      roots.put(
          source.label(),
          source.key() instanceof String key
              ? Value.object(
                  roots
                      .getOrDefault(source.label(), Value.object(Map.of()))
                      .entries()
                      .with(key, root))
              : root);
    }
    SourceFile file =
        new SourceFile(EstateManifest.NAME, "\n".repeat(line - 1) + "(" + text + "\n)");
    return Evaluator.evaluate(
        Hcl.parseExpression(file, diagnostics),
        scope.with(Map.of("root", Value.object(roots))),
        diagnostics);
  }
}
