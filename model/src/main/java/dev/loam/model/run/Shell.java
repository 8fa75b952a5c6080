package dev.loam.model.run;

/** Writes commands that the reader can paste into a POSIX shell. */
public final class Shell {
  private Shell() {}

  public static String quote(String word) {
    boolean plain =
        !word.isEmpty()
            && word.chars().allMatch(c -> Character.isLetterOrDigit(c) || "._-/".indexOf(c) >= 0);
    return plain ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
