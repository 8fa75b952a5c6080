package dev.loam.run.manifest;

import dev.loam.model.run.Shell;

/**
 * Turns the commands that messages suggest for a single root into those that work from the estate's
 * folder.
 */
final class RootAdvice {
  private RootAdvice() {}

  static String reword(RootDescription root, String message) {
    return message
        .replace("\"loam init", "\"loam all init")
        .replace(
            "\n  loam apply -invoke=",
            "\n  loam all apply -root=" + Shell.quote(root.name()) + " -invoke=")
        .replace("\n  loam state ", "\n  " + alone(root) + " state ");
  }

  /** In another workspace or data folder, the same command would edit another root's state. */
  private static String alone(RootDescription root) {
    return (root.ownData() ? "TF_DATA_DIR=.terraform/" + root.ownDataFolder() + " " : "")
        + (root.workspace() instanceof String workspace
            ? "TF_WORKSPACE=" + Shell.quote(workspace) + " "
            : "")
        + "loam -chdir="
        + Shell.quote(root.folder());
  }
}
