package dev.loam.run.estate;

import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Suggestions;
import dev.loam.values.NameMap;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Picks roots by their names. */
public final class RootChoice {
  private RootChoice() {}

  /** Without a pattern, all of them. Throws for one that matches nothing. */
  public static Set<String> matching(Collection<String> names, List<String> patterns) {
    Set<String> chosen = new TreeSet<>(NameMap.ORDER);
    for (String pattern : patterns) {
      String plain =
          plain(pattern.strip()).replaceFirst("^\\./(?=.)", "").replaceFirst("(?<=.)/+$", "");
      Pattern glob =
          Pattern.compile(
              Arrays.stream(plain.split("\\*+", -1))
                  .map(part -> Pattern.quote(part).replace("?", "\\E.\\Q"))
                  .collect(Collectors.joining(".*")));
      List<String> found =
          names.stream()
              .filter(name ->
                  glob.matcher(plain(name)).matches()
                      || glob.matcher(name.replaceFirst("\\[\".*\"]$", "")).matches())
              .toList();
      if (found.isEmpty()) {
        throw new DiagnosticException(
            "No root matches " + Literals.quote(pattern),
            "\"loam all list\" gives the roots' names." + Suggestions.hint(pattern, names));
      }
      chosen.addAll(found);
    }
    if (patterns.isEmpty()) {
      chosen.addAll(names);
    }
    return chosen;
  }

  /** A shell takes the quotes out of {@code app["dev"]}. */
  private static String plain(String name) {
    return name.replace("\"", "");
  }
}
