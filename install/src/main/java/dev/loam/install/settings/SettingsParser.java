package dev.loam.install.settings;

import dev.loam.hcl.source.SourceFile;
import dev.loam.values.ValueException;
import dev.loam.values.codec.ValueJson;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads HCL's first version, in which CLI configuration files are written, and so JSON too. Unlike
 * the current language it has quoted argument names, optional commas and no expressions.
 */
final class SettingsParser {
  private static final int DEPTH = 32;
  private static final Pattern BLANK =
      Pattern.compile("(?:[\\s,]++|(?:#|//)[^\n]*+|/\\*(?s:.*?)\\*/)*+");
  private static final Pattern WORD = Pattern.compile("\"(?:[^\"\\\\\n]++|\\\\.)*+\"|[\\w.+-]++");

  private final SourceFile file;
  private final String text;
  private int at;

  private SettingsParser(SourceFile file) {
    this.file = file;
    this.text = file.text();
  }

  static Setting parse(SourceFile file) {
    SettingsParser parser = new SettingsParser(file);
    boolean json = parser.take('{');
    List<Setting> entries = new ArrayList<>();
    while (json ? !parser.take('}') : parser.hasMore()) {
      entries.add(parser.entry(0));
    }
    if (parser.hasMore()) {
      throw Setting.invalid(parser.place(), "expected the end of the file");
    }
    return new Setting("", null, entries, file.name());
  }

  /** entry = word, (("=" | ":"), value | object | entry) */
  private Setting entry(int depth) {
    String name = word(depth);
    String place = place();
    return take('=') || take(':') || text.startsWith("{", at)
        ? value(name, depth + 1)
        : new Setting(name, null, List.of(entry(depth + 1)), place);
  }

  /** value = "{", {entry}, "}" | "[", {value}, "]" | word */
  private Setting value(String name, int depth) {
    String place = place();
    List<Setting> children = new ArrayList<>();
    if (depth < DEPTH && take('{')) {
      while (!take('}')) {
        children.add(entry(depth));
      }
    } else if (depth < DEPTH && take('[')) {
      while (!take(']')) {
        children.add(value("", depth + 1));
      }
    } else {
      return new Setting(name, word(depth), List.of(), place);
    }
    return new Setting(name, null, children, place);
  }

  private String word(int depth) {
    if (depth >= DEPTH) {
      throw Setting.invalid(place(), "blocks are nested too deeply");
    }
    if (!hasMore()) {
      throw Setting.invalid(place(), "the file ends in the middle of a setting");
    }
    Matcher word = WORD.matcher(text).region(at, text.length());
    if (!word.lookingAt()) {
      throw Setting.invalid(place(), "expected a name or a string in straight double quotes");
    }
    at = word.end();
    try {
      return word.group().startsWith("\"")
          ? ValueJson.decodeImplied(word.group()).asString()
          : word.group();
    } catch (ValueException e) {
      throw Setting.invalid(place(), "a string has an invalid escape; write a backslash twice");
    }
  }

  private boolean hasMore() {
    Matcher blank = BLANK.matcher(text).region(at, text.length());
    at = blank.lookingAt() ? blank.end() : at;
    return at < text.length();
  }

  private boolean take(char wanted) {
    boolean found = hasMore() && text.charAt(at) == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private String place() {
    return file.name() + " line " + file.lineAt(at);
  }
}
