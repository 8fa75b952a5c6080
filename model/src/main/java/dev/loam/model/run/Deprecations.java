package dev.loam.model.run;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Range;
import dev.loam.model.address.ModulePath;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The warnings about variables and outputs that a module's author has deprecated. */
public final class Deprecations {
  private static final String ENDING = " is deprecated";

  private Deprecations() {}

  public static Diagnostic ofVariable(
      ModulePath module, String name, String message, @Nullable Range range) {
    return Diagnostic.warning(module.qualify("var." + name) + ENDING, message, range);
  }

  public static Diagnostic ofOutput(ModulePath module, String name, String message, Range range) {
    return Diagnostic.warning("Output \"" + name + "\" of " + module + ENDING, message, range);
  }

  /** The module that one of these warnings is about; null for any other diagnostic. */
  public static @Nullable ModulePath moduleOf(Diagnostic diagnostic) {
    Matcher summary =
        Pattern.compile("(?:Output \"[^\"]+\" of (\\S+)|(\\S+\\.)?var\\.[^.\\s]+)" + ENDING)
            .matcher(diagnostic.summary());
    if (diagnostic.isError() || !summary.matches()) {
      return null;
    }
    String[] words =
        Objects.requireNonNullElse(summary.group(1), Objects.toString(summary.group(2), ""))
            .split("\\.");
    ModulePath module = ModulePath.ROOT;
    for (int name = 1; name < words.length; name += 2) {
      module = module.child(words[name]);
    }
    return module;
  }
}
