package dev.loam.install.module;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.settings.Hosts;
import dev.loam.install.site.Draft;
import dev.loam.install.site.FailureWords;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.version.Version;
import dev.loam.model.version.VersionConstraint;
import dev.loam.net.Document;
import dev.loam.values.codec.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The record of installed modules, {@code modules/modules.json} in the data folder. */
public final class Manifest {
  /** {@code version} is empty unless the module came from a registry. */
  public record Entry(String source, String version, String directory) {
    /** The public registries list the same modules, so either stands for the other. */
    boolean isFrom(ModuleSource wanted) {
      try {
        ModuleSource recorded = ModuleSource.parse(source, ProviderSource.TERRAFORM_REGISTRY);
        if (recorded instanceof ModuleSource.Remote one
            && wanted instanceof ModuleSource.Remote other) {
          // Earlier releases of loam left a query unsorted, and escaped the spaces in a path.
          return one.equals(other)
              || one.withSortedQuery().equals(other)
              || source.equals(other.toString().replace(" ", "%20"));
        }
        return (recorded instanceof ModuleSource.Registered one
                && wanted instanceof ModuleSource.Registered other
                && Hosts.isPublicRegistry(one.host())
                && Hosts.isPublicRegistry(other.host()))
            ? new ModuleSource.Registered(other.host(), one.name(), one.subdirectory())
                .equals(other)
            : recorded.equals(wanted);
      } catch (DiagnosticException e) {
        return false;
      }
    }

    boolean satisfies(@Nullable String constraint) {
      return constraint == null
          || (Version.tryParse(version) instanceof Version installed
              && VersionConstraint.parse(constraint).allowsModule(installed));
    }
  }

  private Manifest() {}

  /** The names of the calls that lead to a module, joined by dots. */
  public static String key(ModulePath path) {
    return String.join(".", path.calls());
  }

  /** By key; empty if there is no manifest. */
  public static NavigableMap<String, Entry> read(Path dataDirectory) {
    Path file = file(dataDirectory);
    NavigableMap<String, Entry> entries = new TreeMap<>();
    try {
      if (Files.exists(file) && Files.size(file) > 0) {
        for (Document module :
            Document.parse(Files.readAllBytes(file), file.toString()).get("Modules").items()) {
          entries.put(
              module.text("Key"),
              new Entry(module.text("Source"), module.text("Version"), module.text("Dir")));
        }
      }
      return entries;
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot read the list of installed modules",
          FailureWords.sentence(e) + " Remove it and run \"loam init\".");
    }
  }

  static void write(Path dataDirectory, SortedMap<String, Entry> entries) {
    byte[] json =
        Json.bytes(out -> {
          out.writeStartObject().writeArrayPropertyStart("Modules");
          entries.forEach((key, entry) -> {
            out.writeStartObject()
                .writeStringProperty("Key", key)
                .writeStringProperty("Source", entry.source());
            if (!entry.version().isEmpty()) {
              out.writeStringProperty("Version", entry.version());
            }
            out.writeStringProperty("Dir", entry.directory()).writeEndObject();
          });
          out.writeEndArray().writeEndObject();
        });
    try {
      Draft.write(file(dataDirectory), json);
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot record the installed modules", FailureWords.sentence(e));
    }
  }

  private static Path file(Path dataDirectory) {
    return dataDirectory.resolve("modules/modules.json");
  }
}
