package dev.loam.cloud.aws;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads one of AWS's shared files as the SDK for Go does, which passes over any line that it does
 * not understand. A setting that is indented under an empty one is named {@code OUTER.INNER}.
 */
final class SharedFile {
  private static final Pattern HEADING = Pattern.compile("\\s*\\[([^#;]*)]\\s*(?:[#;].*)?");
  private static final Pattern SETTING = Pattern.compile("([^=:]*)[=:](.*)");
  private static final Pattern COMMENT = Pattern.compile("[ \\t][#;]");

  private SharedFile() {}

  /** The settings by the headings of their sections. */
  static Map<String, Map<String, String>> parse(String text) {
    Map<String, Map<String, String>> sections = new HashMap<>();
    Map<String, String> section = new HashMap<>();
    String last = "";
    for (String line : text.replace("\uFEFF", "").lines().toList()) {
      if (line.isBlank() || line.strip().startsWith("#") || line.strip().startsWith(";")) {
        continue;
      }
      Matcher heading = HEADING.matcher(line);
      Matcher setting = SETTING.matcher(COMMENT.split(line, 2)[0]);
      if (heading.matches()) {
        section =
            sections.computeIfAbsent(
                heading.group(1).strip().replaceFirst("\\s+", " "), _ -> new HashMap<>());
        last = "";
      } else if (setting.matches()) {
        String name = setting.group(1).strip().toLowerCase(Locale.ROOT);
        if (Character.isWhitespace(line.charAt(0)) && "".equals(section.get(last))) {
          name = last + "." + name;
        } else {
          last = name;
        }
        section.put(name, setting.group(2).strip().replaceFirst("^([\"'])(.*)\\1$", "$2"));
      }
    }
    return sections;
  }
}
