package dev.loam.cli.context;

import static java.util.Objects.requireNonNullElse;

import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.config.load.ModuleFinder;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.module.Manifest;
import dev.loam.model.address.ModulePath;
import dev.loam.model.run.Deprecations;
import dev.loam.views.terminal.Preferences;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Predicate;

/** Turns the {@link DisplayFlags} into the views' preferences. */
final class Display {
  private Display() {}

  static Preferences of(Arguments arguments, Path dataDirectory) {
    return new Preferences(
        arguments.isOn(DisplayFlags.CONCISE),
        arguments.isOn(DisplayFlags.SHOW_SENSITIVE),
        arguments.isOn(DisplayFlags.COMPACT_WARNINGS),
        arguments.isOff(DisplayFlags.CONSOLIDATE_WARNINGS)
            ? Preferences.Grouping.NONE
            : Preferences.Grouping.ALIKE,
        !arguments.has(DisplayFlags.CONSOLIDATE_ERRORS)
            ? Preferences.Grouping.ALIKE
            : arguments.isOn(DisplayFlags.CONSOLIDATE_ERRORS)
                ? Preferences.Grouping.BY_SUMMARY
                : Preferences.Grouping.NONE,
        switch (requireNonNullElse(arguments.text(DisplayFlags.DEPRECATION), "module:all")) {
          case "module:all" -> Preferences.DEFAULT.wanted();
          case "module:none" -> warning -> Deprecations.moduleOf(warning) == null;
          case "module:local" -> fromLocalModules(Manifest.read(dataDirectory));
          default ->
              throw new DiagnosticException(
                  "Invalid value for -deprecation",
                  "It must be module:all, module:local or module:none.");
        });
  }

  /** A module inside a fetched package is not local, even if it is called by its path. */
  private static Predicate<Diagnostic> fromLocalModules(Map<String, Manifest.Entry> installed) {
    return warning -> {
      for (ModulePath module = Deprecations.moduleOf(warning);
          module != null && !module.isRoot();
          module = module.parent()) {
        if (installed.get(Manifest.key(module)) instanceof Manifest.Entry entry
            && !ModuleFinder.isLocal(entry.source())) {
          return false;
        }
      }
      return true;
    };
  }
}
