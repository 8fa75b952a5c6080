package dev.loam.install.origin;

import static java.util.Objects.requireNonNullElse;

import dev.loam.install.oci.OciRegistries;
import dev.loam.install.settings.InstallMethod;
import dev.loam.install.site.Site;
import dev.loam.install.web.Registries;
import dev.loam.model.address.ProviderSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The origins that the CLI configuration allows for each provider, in order. */
public final class Origins {
  private final Site site;
  private final Registries registries;
  private final OciRegistries oci;
  private final @Nullable List<InstallMethod> methods;

  /** With null for {@code methods}, the usual folders are searched and then the registry. */
  public Origins(Site site, Registries registries, @Nullable List<InstallMethod> methods) {
    this.registries = registries;
    oci = new OciRegistries(site, registries.web());
    this.site = site;
    this.methods = methods;
  }

  public List<Origin> of(ProviderSource source) throws IOException {
    if (methods != null) {
      return methods.stream().filter(method -> method.serves(source)).map(this::open).toList();
    }
    List<Origin> local = new ArrayList<>();
    for (Path folder : impliedFolders()) {
      if (!new FolderMirror(folder).versions(source).isEmpty()) {
        local.add(new FolderMirror(folder));
      }
    }
    return local.isEmpty() ? List.of(open(InstallMethod.DIRECT)) : local;
  }

  private Origin open(InstallMethod method) {
    return switch (method.kind()) {
      case FILESYSTEM_MIRROR -> new FolderMirror(site.resolve(method.location()));
      case NETWORK_MIRROR -> NetworkMirror.at(registries, method.location());
      case OCI_MIRROR -> new OciMirror(oci, method.location());
      case DIRECT -> new ProviderRegistry(registries, site.progress());
    };
  }

  private List<Path> impliedFolders() {
    Stream<Path> data =
        Stream.concat(
            Stream.ofNullable(
                site.variable("XDG_DATA_HOME") instanceof String folder
                    ? site.resolve(folder)
                    : site.inHome(".local/share")),
            Stream.of(
                    requireNonNullElse(
                            site.variable("XDG_DATA_DIRS"), "/usr/local/share:/usr/share")
                        .split(":"))
                .map(site::resolve));
    return Stream.of(
            Stream.of(site.resolve("terraform.d/plugins")),
            Stream.ofNullable(site.inHome(".terraform.d/plugins")),
            Stream.ofNullable(site.inHome("Library/Application Support/io.terraform/plugins")),
            data.flatMap(folder ->
                Stream.of(folder.resolve("terraform/plugins"), folder.resolve("opentofu/plugins"))))
        .flatMap(folders -> folders)
        .toList();
  }
}
