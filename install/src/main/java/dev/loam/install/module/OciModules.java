package dev.loam.install.module;

import dev.loam.install.archive.Archives;
import dev.loam.install.oci.ContentDigest;
import dev.loam.install.oci.OciRegistries;
import dev.loam.install.oci.Repository;
import dev.loam.install.site.Draft;
import java.io.IOException;
import java.nio.file.Path;

/** {@code oci://HOST/NAME}, as OpenTofu has it. */
final class OciModules {
  private static final String SCHEME = "oci://";

  private OciModules() {}

  static void download(OciRegistries registries, ModuleSource.Remote source, Draft draft)
      throws IOException {
    if (!source.url().startsWith(SCHEME) || !source.query().matches("((tag|digest)=[^&]+)?")) {
      throw new IOException(
          "the source must be oci://HOST/NAME, with at most one of ?tag= and ?digest=");
    }
    String reference =
        source.query().isEmpty()
            ? "latest"
            : source.query().startsWith("tag")
                ? source.parameter("tag")
                : ContentDigest.parse(source.parameter("digest")).toString();
    Repository repository = registries.open(source.url().substring(SCHEME.length()));
    Path file = draft.temporary("archive");
    repository.download(repository.zip(reference, "application/vnd.opentofu.modulepkg"), file);
    Archives.unpack(file, "zip", draft.path());
  }
}
