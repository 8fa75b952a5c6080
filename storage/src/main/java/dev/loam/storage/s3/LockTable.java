package dev.loam.storage.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.storage.store.LockInfo;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;

/** The DynamoDB table that holds, for each state, its lock and its digest. */
record LockTable(DynamoDbClient client, String name) {
  private static final String KEY = "LockID";
  private static final String DIGEST_SUFFIX = "-md5";

  boolean lock(String state, LockInfo mine) {
    Map<String, AttributeValue> item = item(state, "Info", new String(mine.toJson(), UTF_8));
    return call(() -> {
      try {
        client.putItem(put ->
            put.tableName(name)
                .item(item)
                .conditionExpression("attribute_not_exists(" + KEY + ")"));
        return true;
      } catch (ConditionalCheckFailedException e) {
        return false;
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
    call(() ->
        client.putItem(
            put -> put.tableName(name).item(item(state + DIGEST_SUFFIX, "Digest", digest))));
  }

  void forgetDigest(String state) {
    delete(state + DIGEST_SUFFIX);
  }

  void delete(String id) {
    call(() ->
        client.deleteItem(
            delete -> delete.tableName(name).key(Map.of(KEY, AttributeValue.fromS(id)))));
  }

  /** Null without the item, and empty without the attribute. */
  private @Nullable String get(String id, String attribute) {
    Map<String, AttributeValue> item =
        call(() ->
                client.getItem(get ->
                    get.tableName(name)
                        .key(Map.of(KEY, AttributeValue.fromS(id)))
                        .consistentRead(true)))
            .item();
    return item.isEmpty()
        ? null
        : requireNonNullElse(item.getOrDefault(attribute, AttributeValue.fromS("")).s(), "");
  }

  private static Map<String, AttributeValue> item(String id, String attribute, String text) {
    return Map.of(KEY, AttributeValue.fromS(id), attribute, AttributeValue.fromS(text));
  }

  private <T> T call(Supplier<T> request) {
    return Clients.call("use the lock table", "DynamoDB table " + name, request);
  }
}
