package dev.loam.cli.setup;

import static java.util.Objects.requireNonNull;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Suggestions;
import dev.loam.install.lock.LockFile;
import dev.loam.install.provider.ProviderPackages;
import dev.loam.install.provider.WantedProviders;
import dev.loam.install.settings.InstallMethod;
import dev.loam.install.site.Parallel;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.version.VersionConstraint;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** {@code loam providers lock} */
public final class ProvidersLockCommand implements Command {
  private static final Flag FS_MIRROR =
      Flag.valued("fs-mirror", "FOLDER", "Take the packages from this filesystem mirror.");
  private static final Flag NET_MIRROR =
      Flag.valued("net-mirror", "URL", "Take the packages from this network mirror.");

  private static final Flag USE_CACHE =
      Flag.toggle(
          "enable-plugin-cache",
          "Do not fetch a package that init would take from the plugin cache.");

  @Override
  public Usage usage() {
    return Usage.of(
            "Record providers' checksums in the lock file, for any platforms. Asks each provider's"
                + " own registry, whatever the CLI configuration says, unless a flag names a"
                + " mirror.",
            Platforms.FLAG,
            FS_MIRROR,
            NET_MIRROR,
            Flags.TEST_DIRECTORY,
            USE_CACHE)
        .with(Flags.VARIABLES)
        .taking("[PROVIDER...]", 0, Integer.MAX_VALUE);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    Setup setup = new Setup(context, arguments);
    ProviderPackages packages =
        new ProviderPackages(
            setup.site(), setup.origins(List.of(method(arguments))), Platforms.chosen(arguments));
    NavigableMap<ProviderSource, VersionConstraint> needed =
        WantedProviders.of(setup.installedModules(), List.of());
    Set<ProviderSource> wanted = new TreeSet<>();
    for (String name : arguments.operands()) {
      ProviderSource source =
          ProviderSource.parse(name, setup.project().loading().defaultRegistry());
      if (!needed.containsKey(source)) {
        throw new DiagnosticException(
            "Provider " + source.display() + " is not used",
            "The configuration does not need it."
                + Suggestions.hint(
                    source.display(),
                    needed.keySet().stream().map(ProviderSource::display).toList()));
      }
      wanted.add(source);
    }
    LockFile before = setup.project().lock();
    NavigableMap<ProviderSource, LockFile.Selection> selections = new TreeMap<>(before.providers());
    Parallel.forEach(
        wanted.isEmpty() ? needed.keySet() : wanted,
        source ->
            packages.lock(
                source,
                requireNonNull(needed.get(source)),
                before.providers().get(source),
                arguments.isOn(USE_CACHE)),
        selections::put);
    LockFile after = new LockFile(selections);
    if (!after.equals(before) || selections.isEmpty()) {
      setup.writeLock(after);
    }
    context
        .terminal()
        .success(
            after.equals(before)
                ? "The lock file needed no change."
                : "Updated " + LockFile.NAME + ". Review it and commit it.");
    return 0;
  }

  private static InstallMethod method(Arguments arguments) {
    String folder = arguments.text(FS_MIRROR);
    String url = arguments.text(NET_MIRROR);
    if (folder != null && url != null) {
      throw new DiagnosticException(
          "Conflicting flags", "Choose either -fs-mirror or -net-mirror.");
    }
    return folder != null
        ? InstallMethod.of(InstallMethod.Kind.FILESYSTEM_MIRROR, folder)
        : url != null
            ? InstallMethod.of(InstallMethod.Kind.NETWORK_MIRROR, url)
            : InstallMethod.DIRECT;
  }
}
