package dev.loam.install.module;

import dev.loam.install.web.Registries;
import dev.loam.model.version.Version;
import dev.loam.model.version.VersionConstraint;
import dev.loam.net.http.HttpReply;
import java.io.IOException;
import java.util.Comparator;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The module registry protocol. */
final class ModuleRegistry {
  /** {@code version} is spelt as the registry spells it. */
  record Release(String version, String location) {}

  private ModuleRegistry() {}

  static Release find(
      Registries registries, ModuleSource.Registered module, @Nullable String constraint)
      throws IOException {
    HttpReply list = registries.get(module.host(), "modules.v1", module.name() + "/versions");
    if (list.status() == 404) {
      throw new IOException(
          "the registry "
              + module.host()
              + " has no module "
              + module.name()
              + ", or none that this token may see");
    }
    SortedMap<Version, String> versions = new TreeMap<>(Comparator.reverseOrder());
    list.document().get("modules").items().stream()
        .limit(1)
        .flatMap(each -> each.get("versions").items().stream())
        .map(each -> each.text("version"))
        .forEach(text ->
            Stream.ofNullable(Version.tryParse(text.replaceFirst("^v", "")))
                .forEach(version -> versions.put(version, text)));
    VersionConstraint allowed =
        constraint == null ? VersionConstraint.ANY : VersionConstraint.parse(constraint);
    String version =
        versions.entrySet().stream()
            .filter(entry ->
                allowed.allowsModule(entry.getKey())
                    && (!entry.getKey().isPrerelease() || allowed.allows(entry.getKey())))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElseThrow(() ->
                new IOException(
                    "no release of "
                        + module.name()
                        + (constraint == null ? " exists" : " matches \"" + constraint + "\"")
                        + (versions.isEmpty()
                            ? ""
                            : ". The newest versions are: "
                                + versions.values().stream()
                                    .limit(5)
                                    .collect(Collectors.joining(", ")))));
    HttpReply reply =
        registries
            .get(module.host(), "modules.v1", module.name() + "/" + version + "/download")
            .requireSuccess();
    return new Release(
        version,
        WebModules.absolute(
            reply,
            reply.headers().get(WebModules.HEADER) instanceof String header
                ? header
                : reply.document().text("location")));
  }
}
