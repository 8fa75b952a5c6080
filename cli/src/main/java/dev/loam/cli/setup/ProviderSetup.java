package dev.loam.cli.setup;

import static java.util.Objects.requireNonNull;

import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.lock.LockFile;
import dev.loam.install.provider.ProviderInstaller;
import dev.loam.install.settings.InstallMethod;
import dev.loam.install.site.Parallel;
import dev.loam.install.site.Platform;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.version.VersionConstraint;
import dev.loam.run.project.Project;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The part of {@code init} that installs providers and keeps the lock file. */
record ProviderSetup(Setup setup, Arguments arguments) {
  static final Flag UPGRADE =
      Flag.toggle(
          "upgrade",
          "Take the newest allowed versions of providers and modules, whatever is locked or"
              + " installed.");
  static final Flag PLUGIN_DIR =
      Flag.valued(
          "plugin-dir",
          "FOLDER",
          "Take providers from this filesystem mirror and nowhere else. May be repeated.");
  static final Flag LOCKFILE =
      Flag.valued("lockfile", "readonly", "Check against the lock file, but never change it.");

  void checkFlags() {
    if (arguments.text(LOCKFILE) != null && !isReadOnly()) {
      setup
          .project()
          .diagnostics()
          .warning("-lockfile has no effect", "Its only mode is \"readonly\".", null);
    }
    if (isReadOnly() && arguments.isOn(UPGRADE)) {
      throw new DiagnosticException(
          "Conflicting flags", "-upgrade changes the lock file, which -lockfile=readonly forbids.");
    }
  }

  private boolean isReadOnly() {
    return "readonly".equals(arguments.text(LOCKFILE));
  }

  void run(SortedMap<ProviderSource, VersionConstraint> needed) {
    Project project = setup.project();
    LockFile before = project.lock();
    SortedMap<ProviderSource, LockFile.Selection> selections = new TreeMap<>(before.providers());
    selections.keySet().retainAll(needed.keySet());
    List<ProviderSource> wanted =
        needed.keySet().stream().filter(project.plugins()::needsInstalling).toList();
    if (isReadOnly()
        && (selections.size() < before.providers().size()
            || !selections.keySet().containsAll(wanted))) {
      throw new DiagnosticException(
          "The lock file needs to change",
          "It lists other providers than those in use, and -lockfile=readonly forbids changing it."
              + " Run \"loam init\" without that flag and commit the result.");
    }
    setup
        .view()
        .step(
            "initializing_provider_plugin_from_config_message", "Initializing provider plugins...");
    List<InstallMethod> folders =
        arguments.all(PLUGIN_DIR).stream()
            .filter(folder -> !folder.isEmpty())
            .map(folder -> InstallMethod.of(InstallMethod.Kind.FILESYSTEM_MIRROR, folder))
            .toList();
    ProviderInstaller installer =
        new ProviderInstaller(
            setup.site(),
            setup.origins(folders.isEmpty() ? project.settings().methods() : folders),
            setup.hasher());
    Parallel.forEach(
        wanted,
        source ->
            installer.install(
                source,
                requireNonNull(needed.get(source)),
                before.providers().get(source),
                arguments.isOn(UPGRADE)),
        (source, result) -> {
          selections.put(source, result.selection());
          String name = source.display() + " v" + result.selection().version();
          setup
              .view()
              .line(
                  result.trust() != null
                      ? "- Installed " + name + " (" + result.trust() + ")"
                      : result.fromCache()
                          ? "- Using " + name + " from the plugin cache"
                          : "- Using previously-installed " + name);
        });
    project.plugins().warnOfOverrides(project.diagnostics());
    save(before, new LockFile(selections));
  }

  private void save(LockFile before, LockFile after) {
    if (after.selectsSameAs(before)) {
      return;
    }
    if (isReadOnly()) {
      setup
          .project()
          .diagnostics()
          .warning(
              "The lock file was not updated",
              "There are checksums to add, and -lockfile=readonly forbids that. A provider with no"
                  + " h1: checksum for this platform will not run.",
              null);
      return;
    }
    setup.writeLock(after);
    setup
        .view()
        .step(
            before.providers().isEmpty() ? "lock_info" : "dependencies_lock_changes_info",
            "Recorded the selections in "
                + LockFile.NAME
                + ". Commit it, so that every run uses the same providers.");
    List<String> narrow =
        after.providers().entrySet().stream()
            .filter(entry ->
                entry.getValue().hashes().size() == 1
                    && !entry.getValue().equals(before.providers().get(entry.getKey())))
            .map(entry -> entry.getKey().display())
            .toList();
    if (!narrow.isEmpty()) {
      setup
          .project()
          .diagnostics()
          .warning(
              "The lock file covers only " + Platform.current(),
              "No signed checksums came with "
                  + String.join(", ", narrow)
                  + ". To use this lock file on another platform, run \"loam providers lock"
                  + " -platform=OS_ARCH\".",
              null);
    }
  }
}
