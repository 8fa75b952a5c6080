package dev.loam.storage.gcs;

import dev.loam.storage.format.FormatException;
import dev.loam.storage.remote.Settings;
import dev.loam.storage.remote.Tls;
import dev.loam.storage.remote.Web;
import dev.loam.storage.store.Blobs;
import dev.loam.storage.store.Digests;
import dev.loam.storage.store.LockInfo;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A bucket, through the JSON API. Locks are not encrypted, so that anyone can see who holds one.
 */
final class GcsBucket implements Blobs {
  private final Web web;
  private final String objects;
  private final String uploads;
  private final Supplier<Map<String, String>> login;
  private final Map<String, String> keyHeaders = new HashMap<>();
  private final String keyOption;

  GcsBucket(Settings settings) {
    String universe =
        settings.textOr(
            "googleapis.com",
            "universe_domain",
            "GOOGLE_BACKEND_UNIVERSE_DOMAIN",
            "GOOGLE_CLOUD_UNIVERSE_DOMAIN");
    URI endpoint =
        settings.url(
            "storage_custom_endpoint",
            settings.textOr(
                "https://storage." + universe + "/storage/v1/",
                "storage_custom_endpoint",
                "GOOGLE_BACKEND_STORAGE_CUSTOM_ENDPOINT",
                "GOOGLE_STORAGE_CUSTOM_ENDPOINT"));
    String path = "/b/" + Web.escape(settings.required("bucket")) + "/o";
    objects = Web.describe(endpoint).replaceFirst("/$", "") + path;
    uploads = endpoint.resolve("/upload/storage/v1" + path).toString();
    String key = settings.secret("encryption_key", "GOOGLE_ENCRYPTION_KEY");
    String managedKey = settings.text("kms_encryption_key", "GOOGLE_KMS_ENCRYPTION_KEY");
    if (key != null && managedKey != null) {
      throw settings.invalid("Choose either \"encryption_key\" or \"kms_encryption_key\".");
    }
    if (key != null) {
      byte[] bytes =
          settings.key(
              "encryption_key",
              key.strip().length() != 44 && Files.isRegularFile(settings.path(key))
                  ? settings.secretIn("encryption_key", key)
                  : key);
      keyHeaders.put("x-goog-encryption-algorithm", "AES256");
      keyHeaders.put("x-goog-encryption-key", Base64.getEncoder().encodeToString(bytes));
      keyHeaders.put(
          "x-goog-encryption-key-sha256",
          Base64.getEncoder().encodeToString(Digests.sha256(bytes)));
    }
    keyOption = managedKey == null ? "" : "&kmsKeyName=" + Web.escape(managedKey);
    login = GoogleAccess.headers(settings);
    web = new Web(settings, new Tls(settings, false, null), Web.Retries.USUAL);
  }

  String server() {
    return objects;
  }

  private Web.Reply send(String method, String url, boolean encrypted, byte @Nullable [] body) {
    Map<String, String> headers = new HashMap<>(login.get());
    if (encrypted) {
      headers.putAll(keyHeaders);
    }
    if (body != null) {
      headers.put("Content-Type", "application/json");
      headers.put("X-Goog-Hash", "md5=" + Base64.getEncoder().encodeToString(Digests.md5(body)));
    }
    return web.send("use Cloud Storage", method, URI.create(url), headers, body);
  }

  private String object(String name) {
    return objects + "/" + Web.escape(name);
  }

  private Web.Reply upload(String name, String options, boolean encrypted, byte[] content) {
    return send(
        "POST",
        uploads
            + "?uploadType=media&name="
            + Web.escape(name)
            + options
            + (encrypted ? keyOption : ""),
        encrypted,
        content);
  }

  @Override
  public byte @Nullable [] get(String name) {
    Web.Reply reply = send("GET", object(name) + "?alt=media", true, null);
    return reply.status() == 404 ? null : reply.success();
  }

  @Override
  public void put(String name, byte[] content) {
    upload(name, "", true, content).success();
  }

  /** Writes only if there is no such object, and gives its generation if so. */
  @Nullable String create(String name, boolean encrypted, byte[] content) {
    Web.Reply reply = upload(name, "&ifGenerationMatch=0", encrypted, content);
    return reply.status() == 412
        ? null
        : reply.json(
            in -> FormatException.required(in.map(in::textOrSkip).get("generation"), "generation"));
  }

  /** Null if there is no lock. */
  GcsStore.@Nullable Lock lock(String name) {
    Web.Reply reply = send("GET", object(name) + "?alt=media", false, null);
    return reply.status() == 404
        ? null
        : new GcsStore.Lock(
            LockInfo.fromJson(reply.success()),
            reply.response().headers().firstValue("x-goog-generation").orElse(""));
  }

  @Override
  public void delete(String name) {
    remove(object(name));
  }

  /** Leaves the object alone if it is a later one. */
  void delete(String name, String generation) {
    remove(object(name) + "?ifGenerationMatch=" + Web.escape(generation));
  }

  private void remove(String url) {
    Web.Reply reply = send("DELETE", url, false, null);
    if (reply.status() != 404 && reply.status() != 412) {
      reply.success();
    }
  }

  /** Only what is directly in the folder {@code prefix}. */
  @Override
  public List<String> list(String prefix) {
    List<String> names = new ArrayList<>();
    String page = "";
    do {
      page =
          send(
                  "GET",
                  objects
                      + "?delimiter=%2F&prefix="
                      + Web.escape(prefix)
                      + (page.isEmpty() ? "" : "&pageToken=" + Web.escape(page)),
                  false,
                  null)
              .json(in -> {
                StringBuilder next = new StringBuilder();
                in.fields(field -> {
                  switch (field) {
                    case "items" ->
                        names.addAll(
                            in.list(() -> in.map(in::textOrSkip).getOrDefault("name", prefix)));
                    case "nextPageToken" -> next.append(in.text());
                    default -> in.skip();
                  }
                });
                return next.toString();
              });
    } while (!page.isEmpty());
    return names;
  }
}
