package dev.loam.storage.session;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.model.address.ObjectAddress;
import dev.loam.storage.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a final state that the store would not take, and says what to do. */
final class Rescue {
  private static final String FILE = "errored.tfstate";

  private Rescue() {}

  /** {@code sealed} gives the state as the store would have held it. */
  static Diagnostic attempt(
      Disk disk,
      @Nullable Path folder,
      Supplier<byte[]> sealed,
      Path journal,
      Set<ObjectAddress> unjournaled) {
    StringBuilder detail =
        new StringBuilder("The last stored state is intact, and this run's work is in ")
            .append(journal)
            .append(
                ". Remove the cause, and the next loam command in this folder will recover it.");
    if (!unjournaled.isEmpty()) {
      detail.append(
          "\n\nThe journal knows only that these were started, so later plans will name any that"
              + " were created:");
      unjournaled.forEach(address -> detail.append("\n  ").append(address));
    }
    if (folder != null) {
      try {
        disk.replace(folder.resolve(FILE), sealed.get());
        detail.append(
            "\n\nThe whole state is also in %s. If this folder will not last, keep that file, and store it from anywhere with:\n\n  loam state push %s\n\nIt holds the state's secrets, so delete it afterwards."
                .formatted(FILE, FILE));
      } catch (IOException e) {
        detail.append("\n\nNor could " + FILE + " be written: " + FileErrors.reason(e) + ".");
      } catch (DiagnosticException e) {
        detail.append("\n\nNor could " + FILE + " be encrypted.");
      }
    }
    return Diagnostic.error("The state was not saved", detail.toString());
  }
}
