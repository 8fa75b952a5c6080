package dev.loam.cloud.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.net.Urls;
import dev.loam.values.codec.Hashes;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import okhttp3.HttpUrl;

/** Signature Version 4, for one service in one region. */
public record Signature(String service, String region) {
  /**
   * A header with the body's SHA-256 in Base64. Where it is given, the body is not hashed again.
   */
  public static final String CHECKSUM = "X-Amz-Checksum-Sha256";

  private static final String ALGORITHM = "AWS4-HMAC-SHA256";

  /** Adds the headers that make the signature. Proxies may change those that it leaves out. */
  public void sign(
      AwsKeys keys,
      Instant now,
      String method,
      HttpUrl url,
      Map<String, String> headers,
      byte[] body) {
    String time = now.truncatedTo(ChronoUnit.SECONDS).toString().replace("-", "").replace(":", "");
    String content =
        headers.get(CHECKSUM) instanceof String known
            ? HexFormat.of().formatHex(Base64.getDecoder().decode(known))
            : Hashes.hex("SHA-256", body);
    boolean s3 = service.startsWith("s3");
    headers.put("Host", host(url));
    headers.put("X-Amz-Date", time);
    if (s3) {
      headers.put("X-Amz-Content-Sha256", content);
    }
    if (!keys.token().isEmpty()) {
      headers.put("X-Amz-Security-Token", keys.token());
    }
    Map<String, String> signed = new TreeMap<>();
    headers.forEach((name, value) ->
        signed.put(name.toLowerCase(Locale.ROOT), value.strip().replaceAll(" +", " ")));
    signed.keySet().removeAll(List.of("user-agent", "accept-encoding"));
    String names = String.join(";", signed.keySet());
    StringBuilder lines = new StringBuilder();
    signed.forEach((name, value) -> lines.append(name).append(':').append(value).append('\n'));
    Map<String, String> query = new TreeMap<>();
    url.queryParameterNames()
        .forEach(name -> query.put(name, requireNonNullElse(url.queryParameter(name), "")));
    String request =
        String.join(
            "\n",
            method,
            s3 ? url.encodedPath() : Urls.escapePath(url.encodedPath()),
            Urls.form(query),
            lines,
            names,
            content);

    List<String> scope = List.of(time.substring(0, 8), region, service, "aws4_request");
    byte[] key = ("AWS4" + keys.secret()).getBytes(UTF_8);
    for (String part : scope) {
      key = Hashes.hmac(key, part);
    }
    String text =
        String.join(
            "\n",
            ALGORITHM,
            time,
            String.join("/", scope),
            Hashes.hex("SHA-256", request.getBytes(UTF_8)));
    headers.put(
        "Authorization",
        ALGORITHM
            + (" Credential=" + keys.id() + "/" + String.join("/", scope))
            + (", SignedHeaders=" + names)
            + (", Signature=" + HexFormat.of().formatHex(Hashes.hmac(key, text))));
  }

  private static String host(HttpUrl url) {
    return (url.host().contains(":") ? "[" + url.host() + "]" : url.host())
        + (url.port() == HttpUrl.defaultPort(url.scheme()) ? "" : ":" + url.port());
  }
}
