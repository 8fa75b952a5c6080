package dev.loam.run.project;

import dev.loam.config.load.ModuleFinder;
import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.module.Manifest;
import dev.loam.model.address.ModulePath;
import dev.loam.model.plan.Footing;
import dev.loam.values.NameMap;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what a project's values depend on outside its files and its state. */
final class Footings {
  private static final Pattern REVISION = Pattern.compile("[?&](?:ref|tag|digest)=([^&]+)");

  private Footings() {}

  static Footing of(RootContext context, Project project, Configuration configuration) {
    Map<String, String> versions = new HashMap<>();
    project
        .lock()
        .providers()
        .forEach(
            (source, selection) -> versions.put(source.toString(), selection.version().toString()));
    Map<String, Manifest.Entry> installed = null;
    for (ModulePath path : configuration.modules().keySet()) {
      String source = path.isRoot() ? null : configuration.call(path).source();
      if (source != null && ModuleFinder.isLocal(source)) {
        versions.put(path.toString(), source);
      } else if (source != null) {
        installed = installed == null ? manifest(context) : installed;
        // The rest of a source may hold a credential.
        Matcher revision = REVISION.matcher(source);
        if (installed.get(Manifest.key(path)) instanceof Manifest.Entry entry
            && !entry.version().isEmpty()) {
          versions.put(path.toString(), entry.version());
        } else if (revision.find()) {
          versions.put(path.toString(), revision.group(1));
        }
      }
    }
    return new Footing(
        NameMap.copyOf(versions),
        NameMap.copyOf(
            Map.of(
                "path.cwd", context.originalDirectory().toString(),
                "abspath", context.workingDirectory().toString(),
                "pathexpand", String.valueOf(context.homeDirectory()))));
  }

  /** A saved plan is applied without it. */
  private static Map<String, Manifest.Entry> manifest(RootContext context) {
    try {
      return Manifest.read(context.dataDirectory());
    } catch (DiagnosticException e) {
      return Map.of();
    }
  }
}
