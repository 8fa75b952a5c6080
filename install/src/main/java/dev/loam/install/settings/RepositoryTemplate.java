package dev.loam.install.settings;

import dev.loam.model.address.ProviderSource;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code repository_template} of an {@code oci_mirror}. */
public final class RepositoryTemplate {
  private static final List<String> PARTS = List.of("hostname", "namespace", "type");
  private static final Pattern PART = Pattern.compile("\\$\\{\\s*(hostname|namespace|type)\\s*}");

  private RepositoryTemplate() {}

  public static String fill(String template, ProviderSource source) {
    List<String> values = List.of(source.host(), source.namespace(), source.type());
    return PART.matcher(template)
        .replaceAll(part -> Matcher.quoteReplacement(values.get(PARTS.indexOf(part.group(1)))));
  }

  /** Two providers that one wildcard covers must not share a repository. */
  static void check(Setting block, InstallMethod method) {
    if (!PART.matcher(method.location()).replaceAll("a").matches("[^/${}\\s]+(/[^/${}\\s]+)+")) {
      throw block.invalid(
          "repository_template must have the form HOST/PATH, and may use ${hostname}, ${namespace}"
              + " and ${type}");
    }
    List<String> used =
        PART.matcher(method.location()).results().map(part -> part.group(1)).toList();
    for (String pattern : method.include().isEmpty() ? List.of("*/*/*") : method.include()) {
      List<String> parts = List.of(pattern.split("/")).reversed();
      for (int i = 0; i < parts.size(); i++) {
        String name = PARTS.reversed().get(i);
        if (parts.get(i).equals("*") && !used.contains(name)) {
          throw block.invalid(
              "repository_template must use ${" + name + "}, unless include names each " + name);
        }
      }
    }
  }
}
