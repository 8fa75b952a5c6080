package dev.loam.functions;

import java.util.ArrayDeque;
import java.util.Deque;

/** Operations on the text of paths, which never look at the disk. */
final class SlashPaths {
  private SlashPaths() {}

  /** Removes repeated slashes, {@code .}, and {@code ..} with what it cancels. */
  static String clean(String path) {
    boolean absolute = path.startsWith("/");
    Deque<String> names = new ArrayDeque<>();
    for (String name : path.split("/")) {
      if (name.equals("..") && (absolute || !(names.isEmpty() || names.getLast().equals("..")))) {
        names.pollLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.add(name);
      }
    }
    return absolute
        ? "/" + String.join("/", names)
        : names.isEmpty() ? "." : String.join("/", names);
  }

  static String directory(String path) {
    return clean(path.substring(0, path.lastIndexOf('/') + 1));
  }

  static String base(String path) {
    String[] names = path.split("/");
    return path.isEmpty() ? "." : names.length == 0 ? "/" : names[names.length - 1];
  }
}
