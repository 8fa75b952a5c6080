package dev.loam.cloud.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.cloud.Xml;
import dev.loam.net.Urls;
import dev.loam.net.http.Exchange;
import dev.loam.net.http.HttpReply;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A bucket of S3, or of a store that speaks its API. A refusal is an {@link AwsException}. */
public final class S3Bucket {
  public static final int MOST_DELETIONS = 1000;

  private final Aws aws;
  private final BucketAddress address;

  public S3Bucket(Aws aws, String name) {
    this.aws = aws;
    address = BucketAddress.of(aws.access(), name);
  }

  /** Null if there is no such object. */
  public @Nullable HttpReply fetch(String key, Map<String, String> headers) throws IOException {
    try {
      return Transport.send(request("GET", object(key)).headers(headers));
    } catch (AwsException e) {
      if (e.code().equals("NoSuchKey")) {
        return null;
      }
      throw e;
    }
  }

  /** A request for an object, which the caller may still limit or lead into a file. */
  public Exchange reading(String key, @Nullable String version) {
    HttpUrl url = object(key);
    return request(
        "GET",
        version == null
            ? url
            : url.newBuilder().encodedQuery("versionId=" + Urls.escape(version)).build());
  }

  /** Throws what the reply says, unless it is a success. */
  public static void check(HttpReply reply) throws AwsException {
    if (!reply.isSuccess()) {
      throw AwsException.of(reply);
    }
  }

  public void put(String key, Map<String, String> headers, byte[] content) throws IOException {
    Transport.send(request("PUT", object(key)).headers(headers).body(content));
  }

  public void delete(String key) throws IOException {
    Transport.send(request("DELETE", object(key)));
  }

  /** Deletes up to {@link #MOST_DELETIONS} objects, and gives those that were not deleted. */
  public List<String> delete(List<String> keys, Function<byte[], Map<String, String>> checksums)
      throws IOException {
    byte[] body =
        keys.stream()
            .map(key -> key.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
            .map(key -> "<Object><Key>" + key + "</Key></Object>")
            .collect(
                Collectors.joining(
                    "",
                    "<Delete xmlns=\"http://s3.amazonaws.com/doc/2006-03-01/\"><Quiet>true</Quiet>",
                    "</Delete>"))
            .getBytes(UTF_8);
    HttpUrl url = address.url().newBuilder().encodedQuery("delete=").build();
    Xml result =
        Xml.of(
            Transport.send(
                request("POST", url)
                    .headers(checksums.apply(body))
                    .header("Content-Type", "application/xml")
                    .body(body)));
    return result.name().equals("DeleteResult")
        ? result.all("Error").stream().map(error -> error.text("Key")).toList()
        : keys;
  }

  /** All the keys that start with {@code prefix}. */
  public List<String> list(String prefix) throws IOException {
    List<String> keys = new ArrayList<>();
    Map<String, String> query = new TreeMap<>(Map.of("list-type", "2", "prefix", prefix));
    while (true) {
      HttpUrl url = address.url().newBuilder().encodedQuery(Urls.form(query)).build();
      Xml page = Xml.of(Transport.send(request("GET", url)));
      page.all("Contents").forEach(object -> keys.add(object.text("Key")));
      String next = page.text("NextContinuationToken");
      if (!page.text("IsTruncated").equals("true")) {
        return keys.stream().filter(key -> key.startsWith(prefix)).toList();
      } else if (next.isEmpty() || next.equals(query.put("continuation-token", next))) {
        throw new IOException(Urls.display(url) + " gives part of a list, and no way to the rest");
      }
    }
  }

  private HttpUrl object(String key) {
    return Urls.below(address.url(), key);
  }

  private Exchange request(String method, HttpUrl url) {
    return aws.request(method, url, address.signature()).header("Accept-Encoding", "identity");
  }
}
