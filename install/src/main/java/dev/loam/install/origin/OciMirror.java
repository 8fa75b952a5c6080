package dev.loam.install.origin;

import dev.loam.install.oci.ContentDigest;
import dev.loam.install.oci.OciRegistries;
import dev.loam.install.oci.Repository;
import dev.loam.install.settings.RepositoryTemplate;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.version.Version;
import dev.loam.net.Document;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A repository for each provider, in which each version's tag names an index of platforms. */
record OciMirror(OciRegistries registries, String template) implements Origin {
  private static final String RELEASE = "application/vnd.opentofu.provider";
  private static final String TARGET = "application/vnd.opentofu.provider-target";

  @Override
  public Set<Version> versions(ProviderSource source) throws IOException {
    return open(source).tags().stream()
        .flatMap(tag ->
            Stream.ofNullable(Version.tryParse(tag.replace('_', '+')))
                .filter(version -> tag(version).equals(tag)))
        .collect(Collectors.toSet());
  }

  @Override
  public @Nullable Offer offer(ProviderSource source, Version version, String platform)
      throws IOException {
    Repository repository = open(source);
    // A locked version may be in the next origin.
    if (!repository.tags().contains(tag(version))) {
      return null;
    }
    List<Document> targets =
        repository.index(tag(version), RELEASE).stream()
            .filter(target ->
                target.text("artifactType").equals(TARGET) && platform(target).equals(platform))
            .toList();
    if (targets.isEmpty()) {
      return null;
    } else if (targets.size() > 1) {
      throw new IOException(
          "the index of version " + version + " has several packages for " + platform);
    }
    Repository.Layer zip =
        repository.zip(ContentDigest.parse(targets.getFirst().text("digest")).toString(), TARGET);
    Set<String> hashes =
        zip.digest().algorithm().equals("sha256") ? Set.of("zh:" + zip.digest().hex()) : Set.of();
    return new Offer(
        new Offer.Packed(file -> repository.download(zip, file)),
        hashes,
        hashes,
        "verified checksum");
  }

  private static String platform(Document target) {
    return target.get("platform").text("os") + "_" + target.get("platform").text("architecture");
  }

  /** A tag cannot hold a plus. */
  private static String tag(Version version) {
    return version.toString().replace('+', '_');
  }

  private Repository open(ProviderSource source) throws IOException {
    return registries.open(RepositoryTemplate.fill(template, source));
  }

  @Override
  public String describe(ProviderSource source) {
    return "the OCI repository " + RepositoryTemplate.fill(template, source);
  }
}
