package dev.loam.storage.gcs;

import dev.loam.cloud.google.GoogleLogin;
import dev.loam.net.ServiceSettings;
import dev.loam.net.Urls;
import dev.loam.net.http.Http;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.remote.Remote;
import dev.loam.storage.remote.StoreAnswer;
import dev.loam.storage.store.Blobs;
import dev.loam.storage.store.LockInfo;
import dev.loam.values.codec.Hashes;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * A bucket, through the JSON API. Locks are not encrypted, so that anyone can see who holds one.
 */
final class GcsBucket implements Blobs {
  private final Http http;
  private final String objects;
  private final String uploads;
  private final @Nullable GoogleLogin login;
  private final Map<String, String> keyHeaders = new HashMap<>();
  private final String keyOption;

  GcsBucket(ServiceSettings settings) {
    String emulator = settings.variable("STORAGE_EMULATOR_HOST");
    String given =
        settings.textOr(
            emulator == null
                ? "storage." + GoogleLogin.universe(settings) + "/storage/v1"
                : (emulator.contains("://") ? "" : "http://")
                    + emulator.replaceFirst("/$", "")
                    + "/storage/v1",
            "storage_custom_endpoint",
            "GOOGLE_BACKEND_STORAGE_CUSTOM_ENDPOINT",
            "GOOGLE_STORAGE_CUSTOM_ENDPOINT");
    String whole = given.contains("://") ? given : "https://" + given;
    HttpUrl endpoint = settings.url("storage_custom_endpoint", whole);
    String path = "/b/" + Urls.escape(settings.required("bucket")) + "/o";
    objects = Urls.display(whole).replaceFirst("(/b)?/?$", "") + path;
    uploads = Urls.display(endpoint.newBuilder().encodedPath("/upload/storage/v1" + path).build());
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
          "x-goog-encryption-key-sha256", Base64.getEncoder().encodeToString(Hashes.sha256(bytes)));
    }
    keyOption = managedKey == null ? "" : "&kmsKeyName=" + Urls.escape(managedKey);
    login = emulator == null ? new GoogleLogin(settings) : null;
    http = new Http(settings.surroundings());
  }

  String server() {
    return objects;
  }

  private StoreAnswer send(String method, String url, boolean encrypted, byte @Nullable [] body) {
    Map<String, String> headers = new HashMap<>();
    if (login != null) {
      headers.putAll(Remote.attempt("sign in to Google Cloud", login::headers));
    }
    if (encrypted) {
      headers.putAll(keyHeaders);
    }
    if (body != null) {
      headers.put("Content-Type", "application/json");
      headers.put("X-Goog-Hash", "md5=" + Base64.getEncoder().encodeToString(Hashes.md5(body)));
    }
    return Remote.send(
        "use Cloud Storage", http.request(method, HttpUrl.get(url)).headers(headers).body(body));
  }

  private String object(String name) {
    return objects + "/" + Urls.escape(name);
  }

  private StoreAnswer upload(String name, String options, boolean encrypted, byte[] content) {
    return send(
        "POST",
        uploads
            + "?uploadType=media&name="
            + Urls.escape(name)
            + options
            + (encrypted ? keyOption : ""),
        encrypted,
        content);
  }

  @Override
  public byte @Nullable [] get(String name) {
    StoreAnswer reply = send("GET", object(name) + "?alt=media", true, null);
    return reply.status() == 404 ? null : reply.success();
  }

  @Override
  public void put(String name, byte[] content) {
    upload(name, "", true, content).success();
  }

  /** Writes only if there is no such object, and gives its generation if so. */
  @Nullable String create(String name, boolean encrypted, byte[] content) {
    return replace(name, "0", encrypted, content);
  }

  /** Writes only over this generation, and gives the new one if so. */
  @Nullable String replace(String name, String generation, boolean encrypted, byte[] content) {
    StoreAnswer reply =
        upload(name, "&ifGenerationMatch=" + Urls.escape(generation), encrypted, content);
    return reply.status() == 412
        ? null
        : reply.json(
            in -> FormatException.required(in.map(in::textOrSkip).get("generation"), "generation"));
  }

  /** Null if there is no lock. */
  GcsStore.@Nullable Lock lock(String name) {
    StoreAnswer reply = send("GET", object(name) + "?alt=media", false, null);
    return reply.status() == 404
        ? null
        : new GcsStore.Lock(
            LockInfo.fromJson(reply.success()), reply.reply().header("x-goog-generation"));
  }

  @Override
  public String permissions(String prefix) {
    return "storage.objects.list on the bucket, and storage.objects.get, storage.objects.create and"
        + " storage.objects.delete on "
        + prefix
        + "*";
  }

  @Override
  public void delete(String name) {
    remove(object(name));
  }

  /** Leaves the object alone if it is a later one. */
  void delete(String name, String generation) {
    remove(object(name) + "?ifGenerationMatch=" + Urls.escape(generation));
  }

  private void remove(String url) {
    StoreAnswer reply = send("DELETE", url, false, null);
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
                      + Urls.escape(prefix)
                      + (page.isEmpty() ? "" : "&pageToken=" + Urls.escape(page)),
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
    return names.stream().filter(name -> name.startsWith(prefix)).toList();
  }
}
