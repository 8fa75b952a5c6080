package dev.loam.cli.project;

import dev.loam.cli.context.Context;
import dev.loam.config.tree.BackendBlock;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.storage.Backends;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.BackendType;
import dev.loam.values.Value;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** A backend's type, with settings that conform to its schema. */
public record BackendChoice(String type, Value settings) {
  public static final BackendChoice IMPLIED = new BackendChoice("local", Value.NULL);

  public Backend configure(Context context) {
    return Backends.named(type)
        .configure(
            settings,
            new BackendType.Context(
                context.workingDirectory(),
                context.dataDirectory(),
                context.host().environment(),
                context.log(),
                context.secrets()));
  }

  /** The backend that {@code init} set up. Throws if the configuration now asks for another. */
  static BackendChoice initialised(Context context, @Nullable BackendBlock block) {
    if (block != null || Files.exists(context.dataDirectory().resolve("terraform.tfstate"))) {
      throw new DiagnosticException(
          "Backend blocks are not supported yet", "Only the implied local backend is available.");
    }
    return IMPLIED;
  }
}
