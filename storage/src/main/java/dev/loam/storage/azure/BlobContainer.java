package dev.loam.storage.azure;

import static java.util.Objects.requireNonNull;

import dev.loam.cloud.Xml;
import dev.loam.net.ServiceSettings;
import dev.loam.net.Urls;
import dev.loam.net.http.Exchange;
import dev.loam.net.http.HttpReply;
import dev.loam.storage.remote.Remote;
import dev.loam.storage.store.Blobs;
import dev.loam.values.codec.Hashes;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A container of blobs, through the REST API. */
final class BlobContainer implements Blobs {
  static final String NOT_FOUND = "BlobNotFound";

  /** Old enough for Azure Stack and emulators, and it has all that is used here. */
  private static final String VERSION = "2021-08-06";

  private static final String WHAT = "use Azure Storage";
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
          .withZone(ZoneOffset.UTC);

  private final Account account;
  private final String name;
  private final HttpUrl url;

  BlobContainer(ServiceSettings settings) {
    account = Remote.attempt("sign in to Azure", () -> Account.of(settings));
    name = settings.required("container_name");
    url = Urls.below(settings.url("storage_account_name", account.endpoint()), name);
  }

  String url() {
    return account.endpoint() + "/" + name;
  }

  /** {@code part} is such as {@code lease}, or empty for the blob itself. */
  Exchange request(String method, String blob, String part) {
    return request(method, Urls.below(url, blob), part.isEmpty() ? Map.of() : Map.of("comp", part));
  }

  private Exchange request(String method, HttpUrl address, Map<String, String> options) {
    String query =
        Stream.of(Urls.form(options), account.query())
            .filter(each -> each != null && !each.isEmpty())
            .collect(Collectors.joining("&"));
    return account
        .http()
        .request(method, address.newBuilder().encodedQuery(query.isEmpty() ? null : query).build())
        .header("X-Ms-Version", VERSION)
        .signedBy((verb, target, headers, body) -> {
          headers.put("X-Ms-Date", DATE.format(Instant.now()));
          account.signer().sign(verb, target, headers, body);
        });
  }

  /** Sends a request, and gives null if it fails with one of the {@code expected} codes. */
  @Nullable HttpReply unless(Exchange request, String... expected) {
    HttpReply reply = Remote.attempt(WHAT, request::send);
    String code = reply.header("X-Ms-Error-Code");
    if (reply.isSuccess()) {
      return reply;
    } else if (List.of(expected).contains(code)) {
      return null;
    }
    throw Remote.failure(
        WHAT, reply.failure(code.isEmpty() ? "" : ": " + code), reply.status() == 403);
  }

  @Override
  public byte @Nullable [] get(String blob) {
    HttpReply reply = unless(request("GET", blob, ""), NOT_FOUND);
    return reply == null ? null : reply.body().array();
  }

  @Override
  public void put(String blob, byte[] content) {
    unless(upload(blob, content));
  }

  /** Writes only if there is no such blob. */
  void create(String blob, byte[] content) {
    unless(
        upload(blob, content).header("If-None-Match", "*"),
        "BlobAlreadyExists",
        "ConditionNotMet",
        "LeaseIdMissing");
  }

  Exchange upload(String blob, byte[] content) {
    return request("PUT", blob, "")
        .header("X-Ms-Blob-Type", "BlockBlob")
        .header("Content-MD5", Base64.getEncoder().encodeToString(Hashes.md5(content)))
        .json(content);
  }

  @Override
  public String permissions(String prefix) {
    return "the role Storage Blob Data Contributor, or a token with the permissions rwdl, for %s/%s*"
        .formatted(name, prefix);
  }

  @Override
  public void delete(String blob) {
    unless(request("DELETE", blob, "").header("X-Ms-Delete-Snapshots", "include"), NOT_FOUND);
  }

  @Override
  public List<String> list(String prefix) {
    List<String> names = new ArrayList<>();
    Map<String, String> options =
        new TreeMap<>(Map.of("restype", "container", "comp", "list", "prefix", prefix));
    while (true) {
      HttpReply reply = requireNonNull(unless(request("GET", url, options)));
      Xml page = Remote.attempt(WHAT, () -> Xml.of(reply));
      page.get("Blobs").all("Blob").forEach(blob -> names.add(blob.text("Name")));
      if (page.text("NextMarker").isEmpty()) {
        return names.stream().filter(blob -> blob.startsWith(prefix)).toList();
      }
      options.put("marker", page.text("NextMarker"));
    }
  }
}
