package dev.loam.views.diagnostic;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Evidence;
import dev.loam.hcl.source.Range;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts together the errors of instances that fail in the same way. */
public final class AlikeErrors {
  private record Key(
      String summary,
      String detail,
      @Nullable Range range,
      List<Diagnostic.Fact> facts,
      @Nullable String provider,
      boolean addressed) {}

  private AlikeErrors() {}

  /**
   * Messages are alike if they are equal, or differ only in each one's own address and arguments.
   */
  public static List<List<Diagnostic>> group(List<Diagnostic> errors) {
    Map<Key, Long> equal =
        errors.stream()
            .collect(
                Collectors.groupingBy(
                    error -> key(error, UnaryOperator.identity()), Collectors.counting()));
    Map<Key, List<Diagnostic>> groups = new LinkedHashMap<>();
    for (Diagnostic error : errors) {
      Key exact = key(error, UnaryOperator.identity());
      groups
          .computeIfAbsent(
              equal.getOrDefault(exact, 0L) > 1 ? exact : key(error, text -> general(text, error)),
              _ -> new ArrayList<>())
          .add(error);
    }
    return List.copyOf(groups.values());
  }

  private static Key key(Diagnostic error, UnaryOperator<String> wording) {
    return new Key(
        wording.apply(error.summary()),
        wording.apply(error.detail()),
        error.range(),
        error.facts(),
        error.evidence() instanceof Evidence evidence ? evidence.provider() : null,
        error.address() != null);
  }

  private static String general(String text, Diagnostic error) {
    String result = error.address() == null ? text : text.replace(error.address(), "\0");
    for (Evidence.Argument argument :
        error.evidence() instanceof Evidence evidence
            ? evidence.arguments()
            : List.<Evidence.Argument>of()) {
      if (argument.value() instanceof String value
          && value.length() > 2
          && value.startsWith("\"")) {
        String bare = value.substring(1, value.length() - 1);
        if (result.contains(bare)) {
          result = result.replaceAll("(?<!\\w)" + Pattern.quote(bare) + "(?!\\w)", "\0");
        }
      }
    }
    return result;
  }
}
