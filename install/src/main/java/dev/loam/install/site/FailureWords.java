package dev.loam.install.site;

import dev.loam.hcl.source.FileErrors;
import java.io.IOException;
import java.nio.file.FileSystemException;

/** Words for what went wrong with a file or a download. */
public final class FailureWords {
  private FailureWords() {}

  public static String sentence(IOException failure) {
    String reason = FileErrors.reason(failure);
    if (failure instanceof FileSystemException disk && disk.getFile() != null) {
      return disk.getFile() + ": " + reason + ".";
    }
    return (reason.matches("(?s)[a-z]+ .*") && !reason.matches("(?s)(loam|git) .*")
            ? Character.toUpperCase(reason.charAt(0)) + reason.substring(1)
            : reason)
        + (reason.endsWith(".") || reason.contains("\n") ? "" : ".");
  }

  /** Hides the logins in any URLs. */
  public static String withoutPasswords(String text) {
    return text.replaceAll("(?<=://)(?!git@)[^/\\s]+@", "***@");
  }
}
