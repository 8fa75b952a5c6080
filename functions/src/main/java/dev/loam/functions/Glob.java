package dev.loam.functions;

import static dev.loam.functions.Definitions.refusal;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.loam.hcl.eval.FunctionException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds files by patterns with {@code *}, {@code **}, {@code ?}, {@code [a-z]} and <code>{a,b}
 * </code>.
 */
final class Glob {
  private static final int MAX_ALTERNATIVES = 10_000;

  private final Path folder;
  private final List<String> parts;
  private final Map<String, Pattern> compiled = new HashMap<>();
  private final List<String> found = new ArrayList<>();

  private Glob(Path folder, String pattern) {
    this.folder = folder;
    parts = List.of(SlashPaths.clean("./" + pattern).split("/"));
  }

  /**
   * The regular files that match, as paths from the folder. Some may repeat. As in Terraform,
   * wildcards work in the folder's own path too.
   */
  static List<String> findFiles(FileAccess access, String folder, String pattern) {
    Path start = access.resolve(folder.startsWith("/") ? "/" : ".").toAbsolutePath().normalize();
    Path base = access.resolve(folder).toAbsolutePath().normalize();
    List<String> patterns = new ArrayList<>();
    expandBraces(folder + "/" + pattern, patterns);
    List<String> files = new ArrayList<>();
    for (String plain : patterns) {
      Glob glob = new Glob(base, plain);
      glob.search(start, 0, new HashSet<>());
      files.addAll(glob.found);
    }
    return files;
  }

  private static void expandBraces(String pattern, List<String> patterns) {
    List<Integer> marks = new ArrayList<>();
    int depth = 0;
    for (int i = 0; i < pattern.length(); i++) {
      char character = pattern.charAt(i);
      if (character == '\\') {
        i++;
      } else if ((character == '{' && ++depth == 1) || (character == ',' && depth == 1)) {
        marks.add(i);
      } else if (character == '}' && depth > 0 && --depth == 0) {
        marks.add(i);
        for (int choice = 1; choice < marks.size(); choice++) {
          expandBraces(
              pattern.substring(0, marks.getFirst())
                  + pattern.substring(marks.get(choice - 1) + 1, marks.get(choice))
                  + pattern.substring(i + 1),
              patterns);
        }
        return;
      }
    }
    if (depth > 0) {
      throw malformed();
    }
    patterns.add(pattern);
    if (patterns.size() > MAX_ALTERNATIVES) {
      throw refusal(1, "it has more than " + MAX_ALTERNATIVES + " alternatives");
    }
  }

  /** The enclosing folders are remembered so that a link back to one of them ends the descent. */
  private void search(Path path, int depth, Set<Path> enclosing) {
    if (depth == parts.size()) {
      if (Files.isRegularFile(path)) {
        found.add(SlashPaths.clean(folder.relativize(path.normalize()).toString()));
      }
      return;
    }
    String part = parts.get(depth);
    if (part.chars().noneMatch(character -> "*?[\\\0".indexOf(character) >= 0)) {
      search(path.resolve(part).normalize(), depth + 1, enclosing);
      return;
    }
    if (!Files.isDirectory(path)) {
      return;
    }
    try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
      if (!part.equals("**")) {
        for (Path child : children) {
          if (compiled
              .computeIfAbsent(part, Glob::compile)
              .matches(String.valueOf(child.getFileName()))) {
            search(child, depth + 1, enclosing);
          }
        }
      } else if (enclosing.add(path.toRealPath())) {
        search(path, depth + 1, new HashSet<>());
        for (Path child : children) {
          search(
              child,
              depth + 1 == parts.size() && !Files.isDirectory(child) ? depth + 1 : depth,
              enclosing);
        }
        enclosing.remove(path.toRealPath());
      }
    } catch (IOException failure) {
      throw refusal(0, "a folder under it cannot be listed; check its permissions");
    }
  }

  private static Pattern compile(String part) {
    StringBuilder regex = new StringBuilder();
    boolean inClass = false;
    int[] points = part.codePoints().toArray();
    for (int i = 0; i < points.length; i++) {
      int point = points[i];
      if (inClass
          ? point == '-' || point == ']' || (point == '^' && points[i - 1] == '[')
          : point == '[') {
        regex.appendCodePoint(point);
        inClass = point != ']';
      } else if (!inClass && (point == '*' || point == '?')) {
        regex.append(point == '*' ? ".*" : ".");
      } else if (point == '\\' && ++i == points.length) {
        throw malformed();
      } else {
        regex.append("\\x{").append(Integer.toHexString(points[i])).append('}');
      }
    }
    try {
      return Pattern.compile(regex.toString(), Pattern.DOTALL);
    } catch (PatternSyntaxException failure) {
      throw malformed();
    }
  }

  private static FunctionException malformed() {
    return refusal(1, "it is not a valid pattern; check its brackets, braces and backslashes");
  }
}
