package dev.loam.install.oci;

import dev.loam.hcl.format.Literals;
import dev.loam.install.web.Web;
import dev.loam.net.Document;
import dev.loam.net.Urls;
import dev.loam.net.http.Exchange;
import dev.loam.net.http.HttpReply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** One repository in a registry. All that is fetched by a digest is checked against it. */
public final class Repository {
  private static final String MANIFEST = "application/vnd.oci.image.manifest.v1+json";
  private static final String INDEX = "application/vnd.oci.image.index.v1+json";
  private static final String ZIP = "archive/zip";
  private static final String WORD = "[a-z0-9]++(?:(?:\\.|__?+|-++)[a-z0-9]++)*+";
  private static final Pattern ADDRESS =
      Pattern.compile("([^/@?#\\\\\\s]+)/(" + WORD + "(?:/" + WORD + ")*+)");
  private static final Pattern NEXT = Pattern.compile("<([^>]*)>[^,]*\\brel=\"?next\\b");
  private static final int LARGEST_MANIFEST = 4 << 20;

  /** A zip file in the repository. */
  public record Layer(ContentDigest digest, String size) {}

  private interface Sending {
    HttpReply send(Exchange request) throws IOException;
  }

  private final Web web;
  private final Logins logins;
  private final String host;
  private final String name;
  private final HttpUrl base;
  private volatile @Nullable String authorisation;

  Repository(Web web, Logins logins, String address) throws IOException {
    Matcher parts = ADDRESS.matcher(address);
    if (!parts.matches()) {
      throw new IOException(
          "an OCI repository's address must be HOST/NAME, with a name in lower case and with no"
              + " login or tag");
    }
    this.web = web;
    this.logins = logins;
    host = parts.group(1);
    name = parts.group(2);
    // Docker Hub alone is known by another name than its server's.
    base =
        Urls.parse(
            "https://"
                + (host.equals("docker.io") ? "registry-1." : "")
                + host
                + "/v2/"
                + name
                + "/");
  }

  /** Empty if there is no such repository. */
  public Set<String> tags() throws IOException {
    Set<String> tags = new LinkedHashSet<>();
    HttpUrl page = below("tags/list");
    while (true) {
      HttpReply reply = get(page, Exchange::send);
      if (reply.status() == 404 && tags.isEmpty()) {
        return tags;
      }
      boolean more = tags.addAll(reply.document().get("tags").texts());
      Matcher next = NEXT.matcher(String.join(",", reply.headers().values("Link")));
      if (!more || !next.find()) {
        return tags;
      }
      page = reply.resolve(next.group(1));
    }
  }

  /** The manifests that an index lists. {@code reference} is a tag or a digest. */
  public List<Document> index(String reference, String artifactType) throws IOException {
    return manifest(reference, INDEX, artifactType).get("manifests").items();
  }

  /** The one zip file of a manifest. Layers of other kinds are passed over. */
  public Layer zip(String reference, String artifactType) throws IOException {
    List<Document> zips =
        manifest(reference, MANIFEST, artifactType).get("layers").items().stream()
            .filter(layer -> layer.text("mediaType").equals(ZIP))
            .toList();
    if (zips.size() != 1) {
      throw new IOException(
          "the manifest "
              + reference
              + " in "
              + this
              + " must have one layer of the type "
              + ZIP
              + ", and has "
              + zips.size());
    }
    return new Layer(
        ContentDigest.parse(zips.getFirst().text("digest")), zips.getFirst().text("size"));
  }

  public void download(Layer layer, Path file) throws IOException {
    get(below("blobs/" + layer.digest()), request -> web.download(request, file, toString()))
        .requireSuccess();
    layer.digest().verify(file);
    if (!layer.size().equals(Long.toString(Files.size(file)))) {
      throw new IOException(
          "the layer " + layer.digest() + " does not have the size that its manifest gives");
    }
  }

  private Document manifest(String reference, String mediaType, String artifactType)
      throws IOException {
    ContentDigest pinned = reference.contains(":") ? ContentDigest.parse(reference) : null;
    if (pinned == null && !reference.matches("\\w[\\w.-]{0,127}")) {
      throw new IOException(Literals.quote(reference) + " is not a valid tag");
    }
    HttpReply reply =
        get(
            below("manifests/" + reference),
            request ->
                request.header("Accept", MANIFEST + ", " + INDEX).atMost(LARGEST_MANIFEST).send());
    if (reply.status() == 404) {
      throw new IOException(
          "the repository "
              + this
              + " has no "
              + (pinned == null ? "tag " : "manifest ")
              + reference);
    }
    String claimed = reply.header("Docker-Content-Digest");
    if (pinned != null || !claimed.isEmpty()) {
      (pinned != null ? pinned : ContentDigest.parse(claimed)).verify(reply.bytes());
    }
    Document manifest = reply.document();
    require(reference, manifest, "artifactType", artifactType);
    require(reference, manifest, "mediaType", mediaType);
    return manifest;
  }

  private void require(String reference, Document manifest, String field, String wanted)
      throws IOException {
    if (!manifest.text(field).equals(wanted)) {
      throw new IOException(
          "the manifest %s in %s must have the %s %s, and has %s"
              .formatted(reference, this, field, wanted, Literals.quote(manifest.text(field))));
    }
  }

  /** Logs in when asked to, and again if a token has expired. Only the registry itself may ask. */
  private HttpReply get(HttpUrl url, Sending sending) throws IOException {
    String header = isOwn(url) ? authorisation : null;
    for (int logIns = 0; ; logIns++) {
      Exchange request = web.request("GET", url);
      HttpReply reply =
          sending.send(header == null ? request : request.header("Authorization", header));
      if (reply.status() != 401 || !isOwn(url) || !isOwn(reply.url())) {
        return reply;
      }
      String next =
          logIns == 2
              ? null
              : new Authorisation(web, name, logins.of(host, name)).answer(reply, header);
      if (next == null || next.equals(header)) {
        throw reply.failure(
            ". Check the login for "
                + this
                + ", in an oci_credentials block or from \"docker login\"");
      }
      authorisation = next;
      header = next;
    }
  }

  private boolean isOwn(HttpUrl url) {
    return url.isHttps() && url.host().equals(base.host()) && url.port() == base.port();
  }

  private HttpUrl below(String path) {
    return base.newBuilder().addPathSegments(path).build();
  }

  @Override
  public String toString() {
    return host + "/" + name;
  }
}
