package dev.loam.storage.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.cloud.aws.Aws;
import dev.loam.cloud.aws.AwsException;
import dev.loam.cloud.aws.Service;
import dev.loam.net.Document;
import dev.loam.storage.remote.Remote;
import dev.loam.storage.store.LockInfo;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The DynamoDB table that holds, for each state, its lock and its digest. */
record LockTable(Aws aws, String name) {
  private static final String KEY = "LockID";
  private static final String DIGEST_SUFFIX = "-md5";

  /** Takes the lock if it is free, or held under the id {@code dead}. */
  boolean lock(String state, LockInfo mine, @Nullable String dead) {
    Map<String, Object> request = new HashMap<>();
    request.put("Item", item(state, "Info", new String(mine.toJson(), UTF_8)));
    request.put(
        "ConditionExpression",
        "attribute_not_exists(" + KEY + ")" + (dead == null ? "" : " OR contains(Info, :dead)"));
    if (dead != null) {
      request.put("ExpressionAttributeValues", Map.of(":dead", Map.of("S", '"' + dead + '"')));
    }
    return Remote.attempt(
        what(),
        () -> {
          try {
            send("PutItem", request);
            return true;
          } catch (AwsException e) {
            if (e.code().equals("ConditionalCheckFailedException")) {
              return false;
            }
            throw e;
          }
        });
  }

  @Nullable LockInfo holder(String state) {
    String info = get(state, "Info");
    return info == null ? null : LockInfo.fromJson(info.getBytes(UTF_8));
  }

  @Nullable String digest(String state) {
    String digest = get(state + DIGEST_SUFFIX, "Digest");
    return digest == null || digest.isEmpty() ? null : digest;
  }

  void recordDigest(String state, String digest) {
    call("PutItem", Map.of("Item", item(state + DIGEST_SUFFIX, "Digest", digest)));
  }

  void forgetDigest(String state) {
    delete(state + DIGEST_SUFFIX);
  }

  void delete(String id) {
    call("DeleteItem", Map.of("Key", key(id)));
  }

  /** Null without the item, and empty without the attribute. */
  private @Nullable String get(String id, String attribute) {
    Document item = call("GetItem", Map.of("Key", key(id), "ConsistentRead", true)).get("Item");
    return item.fields().isEmpty() ? null : item.get(attribute).text("S");
  }

  private static Map<String, ?> key(String id) {
    return Map.of(KEY, Map.of("S", id));
  }

  private static Map<String, ?> item(String id, String attribute, String text) {
    return Map.of(KEY, Map.of("S", id), attribute, Map.of("S", text));
  }

  private Document call(String action, Map<String, ?> fields) {
    return Remote.attempt(what(), () -> send(action, fields));
  }

  private Document send(String action, Map<String, ?> fields) throws IOException {
    Map<String, Object> request = new HashMap<>(fields);
    request.put("TableName", name);
    return aws.call(Service.DYNAMODB, action, request);
  }

  private String what() {
    return "use the lock table " + name;
  }
}
