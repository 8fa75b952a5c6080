package dev.loam.install.origin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.install.web.Registries;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.version.Version;
import dev.loam.net.Document;
import dev.loam.net.http.HttpReply;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The registry at the host that a provider's source names. */
record ProviderRegistry(Registries registries, Consumer<String> remarks) implements Origin {
  @Override
  public Set<Version> versions(ProviderSource source) throws IOException {
    HttpReply reply = get(source, "versions");
    if (reply.status() == 404) {
      return Set.of();
    }
    Document list = reply.document();
    list.get("warnings")
        .texts()
        .forEach(warning ->
            remarks.accept("- The registry warns about " + source.display() + ": " + warning));
    return list.get("versions").items().stream()
        .flatMap(each -> Stream.ofNullable(Version.tryParse(each.text("version"))))
        .collect(Collectors.toSet());
  }

  @Override
  public @Nullable Offer offer(ProviderSource source, Version version, String platform)
      throws IOException {
    HttpReply reply = get(source, version + "/download/" + platform.replace('_', '/'));
    if (reply.status() == 404) {
      return null;
    }
    Document release = reply.document();
    List<String> protocols = release.get("protocols").texts();
    if (!protocols.isEmpty()
        && protocols.stream().noneMatch(protocol -> protocol.matches("[56](\\..*)?"))) {
      throw new IOException(
          "version "
              + version
              + " speaks plugin protocol "
              + String.join(" and ", protocols)
              + ", and loam only 5 and 6. Choose another version");
    }
    if (!platform.equals(release.text("os") + "_" + release.text("arch"))) {
      throw new IOException("the registry offered a package for another platform than " + platform);
    }
    byte[] sums = registries.web().get(reply.resolve(release.text("shasums_url")), null).bytes();
    Map<String, String> hashes = hashes(sums);
    String hash = "zh:" + release.text("shasum").toLowerCase(Locale.ROOT);
    if (!hash.equals(hashes.get(release.text("filename")))) {
      throw new IOException(
          "the registry's checksum for the package is not the one in the release's list of"
              + " checksums");
    }
    HttpUrl url = reply.resolve(release.text("download_url"));
    Offer.Content content =
        new Offer.Packed(file -> registries.web().download(url, file, source.display()));
    List<String> keys =
        release.get("signing_keys").get("gpg_public_keys").items().stream()
            .map(key -> key.text("ascii_armor"))
            .toList();
    // That registry lists providers whose authors have given it no key.
    if (keys.isEmpty() && source.host().equals(ProviderSource.OPENTOFU_REGISTRY)) {
      return new Offer(
          content, Set.of(hash), Set.copyOf(hashes.values()), "verified checksum, not signed");
    }
    String key =
        Signatures.signer(
            sums,
            registries
                .web()
                .get(reply.resolve(release.text("shasums_signature_url")), null)
                .bytes(),
            keys);
    return new Offer(content, Set.of(hash), Set.copyOf(hashes.values()), "signed, key ID " + key);
  }

  /** By file name, from the output of {@code sha256sum}. */
  private static Map<String, String> hashes(byte[] sums) {
    Map<String, String> hashes = new HashMap<>();
    Pattern.compile("(?m)^(\\p{XDigit}{64})[ \t]+\\*?(\\S+)")
        .matcher(new String(sums, UTF_8))
        .results()
        .forEach(line -> hashes.put(line.group(2), "zh:" + line.group(1).toLowerCase(Locale.ROOT)));
    return hashes;
  }

  private HttpReply get(ProviderSource source, String path) throws IOException {
    return registries.get(
        source.host(), "providers.v1", source.namespace() + "/" + source.type() + "/" + path);
  }

  @Override
  public boolean isRegistry() {
    return true;
  }

  @Override
  public String describe(ProviderSource source) {
    return "the registry " + source.host();
  }
}
