package dev.loam.install.module;

import dev.loam.functions.FileDigests;
import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.archive.Archives;
import dev.loam.install.oci.OciRegistries;
import dev.loam.install.site.Draft;
import dev.loam.install.site.FailureWords;
import dev.loam.install.site.FolderTrees;
import dev.loam.install.site.Once;
import dev.loam.install.site.Site;
import dev.loam.install.web.Registries;
import dev.loam.model.address.ProviderSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Gets modules' packages. One that several calls use is fetched once and then copied. */
public final class ModuleFetcher {
  private static final int MAX_INDIRECTIONS = 10;
  private static final Pattern ARCHIVE =
      Pattern.compile(
          "\\.(zip|tar|tar\\.gz|tgz|tar\\.bz2|tar\\.tbz2|tbz2|tar\\.xz|txz|tar\\.zst|tzst)(#.*)?$");

  /** {@code subdirectory} is where in the package the module is. */
  record Fetched(String version, String subdirectory) {}

  /** Where a package was first put, and the folder in it that its address led to. */
  private record Copy(Path folder, String subdirectory) {}

  private final Site site;
  private final Registries registries;
  private final OciRegistries oci;
  private final Once<Copy> packages = new Once<>();
  private final Once<ModuleRegistry.Release> releases = new Once<>();

  public ModuleFetcher(Site site, Registries registries) {
    this.site = site;
    this.registries = registries;
    oci = new OciRegistries(site, registries.web());
  }

  /**
   * Copies a module's files, apart from hidden ones, into a folder, as {@code init -from-module}
   * does.
   */
  public void copy(String address, Path destination) {
    try (Draft draft = new Draft(site.dataDirectory().resolve("template"))) {
      ModuleSource source = ModuleSource.parse(address, ProviderSource.TERRAFORM_REGISTRY);
      Path module =
          source instanceof ModuleSource.Local
              ? site.resolve(address)
              : draft.path().resolve(fetch(source, null, draft.path()).subdirectory());
      Path real = destination.toRealPath();
      FolderTrees.copy(
          module.toRealPath(),
          destination,
          entry -> !entry.getFileName().toString().startsWith(".") && !entry.equals(real));
    } catch (IOException e) {
      throw new DiagnosticException("Cannot copy the module", FailureWords.sentence(e));
    }
  }

  /** Any thread may call this. The folder is replaced only by a whole package. */
  Fetched fetch(ModuleSource source, @Nullable String constraint, Path folder) throws IOException {
    String version = "";
    ModuleSource.Remote remote;
    if (source instanceof ModuleSource.Registered module) {
      ModuleRegistry.Release release =
          releases.get(
              module.host() + "/" + module.name() + " " + constraint,
              () -> ModuleRegistry.find(registries, module, constraint));
      version = release.version().replaceFirst("^v", "");
      remote = remote(release.location());
      remote = remote.in(Path.of(remote.subdirectory(), module.subdirectory()).toString());
    } else {
      remote = (ModuleSource.Remote) source;
    }
    ModuleSource.Remote whole = remote.in("");
    Copy first =
        packages.get(
            whole.toString(),
            () -> {
              site.progress()
                  .accept(
                      "Downloading "
                          + FailureWords.withoutPasswords(
                              source instanceof ModuleSource.Registered
                                  ? source.toString()
                                  : whole.url())
                          + "...");
              try (Draft draft = new Draft(folder)) {
                String subdirectory = download(whole, draft, 0);
                draft.publish();
                return new Copy(folder, subdirectory);
              }
            });
    if (!first.folder().equals(folder)) {
      try (Draft draft = new Draft(folder)) {
        if (Files.isSymbolicLink(first.folder())) {
          Files.createSymbolicLink(draft.path(), Files.readSymbolicLink(first.folder()));
        } else {
          FolderTrees.copy(first.folder(), draft.path(), _ -> true);
        }
        draft.publish();
      }
    }
    return new Fetched(
        version, locate(folder, Path.of(first.subdirectory(), remote.subdirectory())));
  }

  /** Fills the draft, and gives the folder in it that any indirection named. */
  private String download(ModuleSource.Remote source, Draft draft, int indirections)
      throws IOException {
    String method = source.method().isEmpty() ? source.url().split(":", 2)[0] : source.method();
    String format = format(source);
    Path archive = draft.temporary("archive");
    switch (method) {
      case "git" -> Git.clone(site, source, draft);
      case "oci" -> OciModules.download(oci, source, draft);
      case "file" -> {
        String path = source.url().replaceFirst("^[^:]*://(localhost)?", "");
        Path file = site.resolve(ModuleSource.decode(path.replace("+", "%2B")));
        if (format != null) {
          unpack(file, format, source, draft);
        } else if (Files.isDirectory(file)) {
          Files.createSymbolicLink(draft.path(), file);
        } else {
          throw new IOException("there is no folder " + file);
        }
      }
      case "s3", "gcs" -> {
        ModuleBucket bucket =
            method.equals("s3")
                ? S3Modules.open(site, registries.web(), source)
                : GcsModules.open(site, registries.web(), source);
        if (format == null) {
          bucket.downloadFolder(draft.path());
        } else {
          bucket.download(bucket.key(), archive);
          unpack(archive, format, source, draft);
        }
      }
      case "http", "https" -> {
        if (format == null) {
          return follow(source, draft, indirections);
        }
        WebModules.download(site, registries.web(), source.without("archive", "checksum"), archive);
        unpack(archive, format, source, draft);
      }
      default ->
          throw new IOException(
              "loam cannot fetch \""
                  + method
                  + "\" sources. It fetches from registries, git (write git:: before the URL),"
                  + " HTTP, S3, GCS, OCI and local archives");
    }
    return "";
  }

  /** Null unless the source is an archive. */
  private static @Nullable String format(ModuleSource.Remote source) {
    Matcher ending = ARCHIVE.matcher(source.url());
    return switch (source.parameter("archive")) {
      case "" -> ending.find() ? ending.group(1) : null;
      case "false" -> null;
      case String named -> named;
    };
  }

  private static void unpack(Path archive, String format, ModuleSource.Remote source, Draft draft)
      throws IOException {
    verify(archive, source.parameter("checksum"));
    Archives.unpack(archive, format, draft.path());
  }

  private String follow(ModuleSource.Remote source, Draft draft, int indirections)
      throws IOException {
    if (indirections == MAX_INDIRECTIONS) {
      throw new IOException(
          "the source still points to another after " + MAX_INDIRECTIONS + " steps");
    }
    ModuleSource.Remote next =
        remote(WebModules.follow(site, registries.web(), source.without("archive")));
    return Path.of(download(next, draft, indirections + 1), next.subdirectory()).toString();
  }

  private static ModuleSource.Remote remote(String location) throws IOException {
    try {
      if (ModuleSource.parse(location, ProviderSource.TERRAFORM_REGISTRY)
          instanceof ModuleSource.Remote remote) {
        return remote;
      }
    } catch (DiagnosticException e) {
      throw new IOException(
          "the server gave an invalid source for it. " + e.diagnostics().getFirst().detail(), e);
    }
    throw new IOException(
        "the server gave a registry address for it, where a package's URL is needed");
  }

  /** {@code checksum} is {@code [TYPE:]HEX}, whose length tells the type. */
  private static void verify(Path file, String checksum) throws IOException {
    if (checksum.isEmpty()) {
      return;
    }
    String expected = checksum.replaceFirst("^(md5|sha1|sha256|sha512):", "");
    String algorithm =
        switch (expected.length()) {
          case 32 -> "MD5";
          case 40 -> "SHA-1";
          case 128 -> "SHA-512";
          default -> "SHA-256";
        };
    String actual = HexFormat.of().formatHex(FileDigests.of(file, algorithm));
    if (!actual.equalsIgnoreCase(expected)) {
      throw new IOException(
          "the archive's checksum is " + actual + ", and the source asks for " + checksum);
    }
  }

  /**
   * A part may be a pattern, since archives often wrap their files in a folder named after a
   * commit.
   */
  private static String locate(Path folder, Path subdirectory) throws IOException {
    Path found = folder;
    for (Path part : subdirectory) {
      List<Path> matches =
          part.toString().isEmpty() ? List.of(found) : folders(found, part.toString());
      if (matches.size() != 1) {
        throw new IOException(
            "the package has "
                + (matches.isEmpty() ? "no" : "more than one")
                + " folder "
                + Literals.quote(subdirectory.toString()));
      }
      found = matches.getFirst();
    }
    return folder.relativize(found).toString();
  }

  private static List<Path> folders(Path parent, String pattern) throws IOException {
    if (Files.isDirectory(parent.resolve(pattern))) {
      return List.of(parent.resolve(pattern));
    }
    try {
      // Go's patterns have no braces, and negate a class with a caret.
      PathMatcher glob =
          parent
              .getFileSystem()
              .getPathMatcher("glob:" + pattern.replace("{", "\\{").replace("[^", "[!"));
      return FolderTrees.list(parent).stream()
          .filter(entry -> glob.matches(entry.getFileName()) && Files.isDirectory(entry))
          .toList();
    } catch (PatternSyntaxException e) {
      return List.of();
    }
  }
}
