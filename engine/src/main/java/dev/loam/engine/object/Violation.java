package dev.loam.engine.object;

import dev.loam.model.run.Secrets;
import dev.loam.values.ValuePath;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A way in which a provider's answer breaks the rules. The problem is a clause about the attribute
 * at the path.
 */
public record Violation(ValuePath path, String problem) {
  /** With secrets masked in the strings that the problem quotes. */
  public Violation masked(Secrets secrets) {
    return new Violation(
        path,
        Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"")
            .matcher(problem)
            .replaceAll(string -> Matcher.quoteReplacement(secrets.mask(string.group()))));
  }

  @Override
  public String toString() {
    return (path.isRoot() ? "the object" : Parts.spell(path)) + " " + problem;
  }
}
