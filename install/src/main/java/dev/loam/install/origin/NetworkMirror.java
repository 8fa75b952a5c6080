package dev.loam.install.origin;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.web.Registries;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.version.Version;
import dev.loam.net.Document;
import dev.loam.net.Urls;
import dev.loam.net.http.HttpReply;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A server that speaks the provider network mirror protocol. */
record NetworkMirror(Registries registries, HttpUrl base) implements Origin {
  static Origin at(Registries registries, String url) {
    if (!(HttpUrl.parse(url) instanceof HttpUrl base) || !base.isHttps()) {
      throw new DiagnosticException(
          "Invalid network mirror", "Its address must be an https:// URL.");
    }
    return new NetworkMirror(registries, base);
  }

  @Override
  public Set<Version> versions(ProviderSource source) throws IOException {
    HttpReply reply = get(source, "index");
    return reply.status() == 404
        ? Set.of()
        : reply.document().get("versions").fields().keySet().stream()
            .flatMap(text -> Stream.ofNullable(Version.tryParse(text)))
            .collect(Collectors.toSet());
  }

  @Override
  public @Nullable Offer offer(ProviderSource source, Version version, String platform)
      throws IOException {
    HttpReply reply = get(source, version.toString());
    Document archive =
        reply.status() == 404 ? null : reply.document().get("archives").fields().get(platform);
    if (archive == null) {
      return null;
    }
    HttpUrl url = reply.resolve(archive.text("url"));
    Set<String> hashes = Set.copyOf(archive.get("hashes").texts());
    return new Offer(
        new Offer.Packed(file -> registries.web().download(url, file, source.display())),
        hashes,
        Set.of(),
        hashes.isEmpty() ? "unauthenticated" : "verified checksum");
  }

  private HttpReply get(ProviderSource source, String name) throws IOException {
    return registries.get(base, source + "/" + name + ".json");
  }

  @Override
  public String describe(ProviderSource source) {
    return Urls.display(base);
  }
}
