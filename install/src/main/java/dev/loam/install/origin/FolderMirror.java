package dev.loam.install.origin;

import dev.loam.install.site.FolderTrees;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.version.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A filesystem mirror, whose packages are zip files or folders. */
public record FolderMirror(Path root) implements Origin {
  public static String zipName(ProviderSource source, Version version, String platform) {
    return zipPrefix(source) + version + "_" + platform + ".zip";
  }

  private static String zipPrefix(ProviderSource source) {
    return "terraform-provider-" + source.type() + "_";
  }

  /** One package in the mirror. */
  public record Entry(Version version, String platform, Path path) {}

  /** Folders come before zip files. */
  public List<Entry> packages(ProviderSource source) throws IOException {
    Pattern zip =
        Pattern.compile(
            Pattern.quote(zipPrefix(source)) + "([^_]+)_([^_]+_[^_]+)\\.zip",
            Pattern.CASE_INSENSITIVE);
    List<Entry> found = new ArrayList<>();
    for (Path entry : entries(source)) {
      String name = entry.getFileName().toString();
      Matcher packed = zip.matcher(name);
      if (packed.matches() && Version.tryParse(packed.group(1)) instanceof Version version) {
        found.add(new Entry(version, packed.group(2), entry));
      } else if (Version.tryParse(name) instanceof Version version) {
        FolderTrees.list(entry).stream()
            .filter(Files::isDirectory)
            .forEach(folder ->
                found.addFirst(new Entry(version, folder.getFileName().toString(), folder)));
      }
    }
    return found;
  }

  /** Names are matched without regard to case, as in a provider's source. */
  private List<Path> entries(ProviderSource source) throws IOException {
    List<Path> entries = FolderTrees.list(root);
    for (String part : List.of(source.host(), source.namespace(), source.type())) {
      List<Path> below = new ArrayList<>();
      for (Path entry : entries) {
        if (entry.getFileName().toString().equalsIgnoreCase(part)) {
          below.addAll(FolderTrees.list(entry));
        }
      }
      entries = below;
    }
    return entries;
  }

  @Override
  public Set<Version> versions(ProviderSource source) throws IOException {
    return packages(source).stream().map(Entry::version).collect(Collectors.toSet());
  }

  @Override
  public @Nullable Offer offer(ProviderSource source, Version version, String platform)
      throws IOException {
    return packages(source).stream()
        .filter(entry -> entry.version().equals(version) && entry.platform().equals(platform))
        .map(Entry::path)
        .map(path ->
            Offer.unchecked(
                Files.isDirectory(path)
                    ? new Offer.Unpacked(path)
                    : new Offer.Packed(file -> Files.copy(path, file))))
        .findFirst()
        .orElse(null);
  }

  @Override
  public String describe(ProviderSource source) {
    return root.toString();
  }
}
