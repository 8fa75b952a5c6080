package dev.loam.run.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.install.site.Draft;
import dev.loam.storage.store.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Which workspace is selected. */
public final class Workspaces {
  private Workspaces() {}

  public static String selected(RootContext context) {
    if (context.placing() instanceof Placing placing
        && placing.workspace() instanceof String name) {
      return name;
    }
    if (context.variable("TF_WORKSPACE") instanceof String name) {
      return requireValid(name);
    }
    try {
      String name = Files.exists(file(context)) ? Files.readString(file(context)).strip() : "";
      return name.isEmpty() ? Backend.DEFAULT_WORKSPACE : requireValid(name);
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot tell which workspace is selected",
          file(context) + ": " + FileErrors.reason(e) + ".");
    }
  }

  private static Path file(RootContext context) {
    return context.dataDirectory().resolve("environment");
  }

  /** A name becomes part of paths and URLs. */
  public static String requireValid(String name) {
    if (!name.matches("[A-Za-z0-9._~$&+=:@-]+") || name.matches("\\.\\.?")) {
      throw new DiagnosticException(
          "Invalid workspace name " + Literals.quote(name),
          "Use letters, digits, dashes, dots and underscores.");
    }
    return name;
  }

  public static void select(RootContext context, String name) {
    try {
      Draft.write(file(context), name.getBytes(UTF_8));
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot select the workspace", file(context) + ": " + FileErrors.reason(e) + ".");
    }
  }
}
