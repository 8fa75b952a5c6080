package dev.loam.storage.kubernetes;

import dev.loam.net.Document;
import dev.loam.net.Urls;
import dev.loam.net.http.HttpReply;
import dev.loam.storage.remote.Remote;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The Secrets, or the Leases, of one namespace. */
record Resources(ApiServer server, String apiVersion, String kind, HttpUrl url) {
  private static final String JSON = "application/json";
  private static final String METADATA =
      JSON + ";as=PartialObjectMetadataList;g=meta.k8s.io;v=v1," + JSON;

  /** What an object is to have. A null annotation is removed. */
  record Content(
      String name,
      Map<String, String> labels,
      Map<String, @Nullable String> annotations,
      Map<String, ?> fields) {}

  static Resources secrets(ApiServer server, String namespace) {
    return new Resources(
        server, "v1", "Secret", server.url("api/v1/namespaces/" + namespace + "/secrets"));
  }

  static Resources leases(ApiServer server, String namespace) {
    String group = "coordination.k8s.io/v1";
    return new Resources(
        server,
        group,
        "Lease",
        server.url("apis/" + group + "/namespaces/" + namespace + "/leases"));
  }

  @Nullable Document get(String name) {
    String what = "read the " + kind + " " + name;
    HttpReply reply = send(what, "GET", Urls.below(url, name), JSON, null);
    return reply.status() == 404 ? null : success(what, reply);
  }

  /** Only the metadata of each, since a Secret may be large. */
  List<Document> list(Map<String, String> labels) {
    String what = "list the " + kind + "s";
    String selector =
        new TreeMap<>(labels)
            .entrySet().stream()
                .map(label -> label.getKey() + "=" + label.getValue())
                .collect(Collectors.joining(","));
    HttpUrl query = url.newBuilder().addQueryParameter("labelSelector", selector).build();
    return success(what, send(what, "GET", query, METADATA, null)).get("items").items().stream()
        .map(item -> item.get("metadata"))
        .toList();
  }

  /**
   * Creates the object, or changes {@code seen} and keeps what others have added to it. False if it
   * is no longer as it was seen.
   */
  boolean save(@Nullable Document seen, Content content) {
    Map<String, Object> object = new HashMap<>(seen == null ? Map.of() : seen.fields());
    Map<String, Document> before = seen == null ? Map.of() : seen.get("metadata").fields();
    Map<String, Object> metadata = new HashMap<>(before);
    metadata.remove("managedFields");
    metadata.put("name", content.name());
    metadata.put("labels", merged(before.get("labels"), content.labels()));
    metadata.put("annotations", merged(before.get("annotations"), content.annotations()));
    object.putAll(Map.of("apiVersion", apiVersion, "kind", kind, "metadata", metadata));
    object.putAll(content.fields());
    String what = "write the " + kind + " " + content.name();
    HttpReply reply =
        seen == null
            ? send(what, "POST", url, JSON, Document.json(object))
            : send(what, "PUT", Urls.below(url, content.name()), JSON, Document.json(object));
    if (reply.status() == 409 || (seen != null && reply.status() == 404)) {
      return false;
    }
    require(what, reply);
    return true;
  }

  private static Map<String, String> merged(
      @Nullable Document old, Map<String, ? extends @Nullable String> changes) {
    Map<String, String> merged = new HashMap<>(old == null ? Map.of() : old.mapping());
    changes.forEach((name, value) -> merged.compute(name, (_, _) -> value));
    return merged;
  }

  /** Saves over whatever is there. A conflict may be with an earlier try whose answer was lost. */
  void put(Content content, boolean likelyNew) {
    for (int tries = 0; tries < 5; tries++) {
      if (save(likelyNew && tries == 0 ? null : get(content.name()), content)) {
        return;
      }
    }
    throw Remote.failure(
        "write the " + kind + " " + content.name(),
        new IOException("Something else keeps changing it"),
        false);
  }

  void delete(String name) {
    String what = "delete the " + kind + " " + name;
    HttpReply reply = send(what, "DELETE", Urls.below(url, name), JSON, null);
    if (reply.status() != 404) {
      require(what, reply);
    }
  }

  private HttpReply send(
      String what, String method, HttpUrl target, String accepted, byte @Nullable [] body) {
    return Remote.attempt(what, () -> server.send(method, target, accepted, body));
  }

  private static Document success(String what, HttpReply reply) {
    require(what, reply);
    return Remote.attempt(what, reply::document);
  }

  private static void require(String what, HttpReply reply) {
    if (!reply.isSuccess()) {
      throw Remote.failure(what, reply.failure(reason(reply)), reply.status() == 403);
    }
  }

  private static String reason(HttpReply reply) {
    try {
      String message = Document.parse(reply.body().array(), "it").text("message");
      return message.isEmpty() ? "" : ": " + message;
    } catch (IOException aPageOfSomeProxy) {
      return "";
    }
  }
}
