package dev.loam.run.manifest;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The names that follow a reference's root, also behind computed indexes, where a traversal ends.
 */
public final class AccessPath {
  /** Stands for an index whose value is not known. */
  public static final String ANY = "\0";

  private static final Pattern NEXT =
      Pattern.compile("\\G(?:\\.([\\w-]+)|\\[((?:[^\\[\\]]|\\[[^\\[\\]]*])*+)])");

  private AccessPath() {}

  public static List<String> of(Traversal reference, Scope scope) {
    List<String> path = new ArrayList<>();
    for (Traversal.Step step : reference.steps()) {
      path.add(
          switch (step) {
            case Traversal.AttributeStep attribute -> attribute.name();
            case Traversal.IndexStep index -> key(index.key());
          });
    }
    Range range = reference.range();
    // In JSON the text has escapes, so the path just ends early, which claims less.
    if (!range.file().name().endsWith(".json")) {
      String text = range.file().text();
      for (Matcher next = NEXT.matcher(text).region(range.end(), text.length()); next.find(); ) {
        path.add(
            next.group(1) != null
                ? next.group(1)
                : key(
                    Evaluator.attempt(
                        Hcl.parseExpression(
                            new SourceFile("index", next.group(2)), new Diagnostics()),
                        scope)));
      }
    }
    return path;
  }

  private static String key(@Nullable Value value) {
    return value != null && value.unmarked() instanceof StringValue(String text) ? text : ANY;
  }

  /** Null where the path has ended, or is not known. */
  public static @Nullable String at(List<String> path, int step) {
    return step < path.size() && !path.get(step).equals(ANY) ? path.get(step) : null;
  }
}
