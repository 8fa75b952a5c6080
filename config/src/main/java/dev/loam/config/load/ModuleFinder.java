package dev.loam.config.load;

import dev.loam.config.tree.ModuleCall;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.ModulePath;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Says where a called module's files are. */
public interface ModuleFinder {
  /** Finds modules at local paths, and reports any other as not installed. */
  ModuleFinder LOCAL =
      (_, call, callerDirectory, diagnostics) -> {
        if (isLocal(call.source())) {
          return localDirectory(call.source(), callerDirectory);
        }
        diagnostics.error(
            "Module is not installed", "Run \"loam init\" to install it.", call.range());
        return null;
      };

  /** The folder, relative to the working folder; null if the module was reported or is skipped. */
  @Nullable String directory(
      ModulePath path, ModuleCall call, String callerDirectory, Diagnostics diagnostics);

  static boolean isLocal(String source) {
    String path = source.replace('\\', '/');
    return path.startsWith("./") || path.startsWith("../");
  }

  /** The folder that a local source names, spelt as {@code path.module} gives it. */
  static String localDirectory(String source, String callerDirectory) {
    String directory =
        Path.of(callerDirectory).resolve(source.replace('\\', '/')).normalize().toString();
    return directory.isEmpty() ? "." : directory;
  }
}
