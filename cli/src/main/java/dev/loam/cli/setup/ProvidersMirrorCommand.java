package dev.loam.cli.setup;

import static java.util.Objects.requireNonNull;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.install.lock.LockFile;
import dev.loam.install.provider.ProviderPackages;
import dev.loam.install.provider.WantedProviders;
import dev.loam.install.settings.InstallMethod;
import dev.loam.install.site.Parallel;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.version.VersionConstraint;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;

/** {@code loam providers mirror} */
public final class ProvidersMirrorCommand implements Command {
  private static final Flag LOCK_FILE =
      Flag.toggle(
          "lock-file",
          "With -lock-file=false, take the newest allowed versions rather than the locked ones.");

  @Override
  public Usage usage() {
    return Usage.of(
            "Save the needed providers from their registries in a folder. It serves as a filesystem"
                + " mirror or, behind a web server, as a network mirror.",
            Platforms.FLAG,
            LOCK_FILE)
        .with(Flags.VARIABLES)
        .taking("FOLDER", 1, 1);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    Setup setup = new Setup(context, arguments);
    ProviderPackages packages =
        new ProviderPackages(
            setup.site(),
            setup.origins(List.of(InstallMethod.DIRECT)),
            Platforms.chosen(arguments));
    SortedMap<ProviderSource, VersionConstraint> needed =
        WantedProviders.of(setup.installedModules(), List.of());
    LockFile lock = arguments.isOff(LOCK_FILE) ? LockFile.EMPTY : setup.project().lock();
    Path folder = context.resolve(arguments.operands().getFirst());
    Parallel.forEach(
        needed.keySet(),
        source ->
            packages.mirror(
                source,
                requireNonNull(needed.get(source)),
                lock.providers().get(source) instanceof LockFile.Selection locked
                    ? locked.version()
                    : null,
                folder),
        (source, version) -> setup.view().line("- Mirrored " + source.display() + " v" + version));
    return 0;
  }
}
