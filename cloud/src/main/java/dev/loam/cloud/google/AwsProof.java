package dev.loam.cloud.google;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.cloud.aws.AwsKeys;
import dev.loam.cloud.aws.Signature;
import dev.loam.net.Document;
import dev.loam.net.ServiceSettings;
import dev.loam.net.Urls;
import dev.loam.net.http.HttpReply;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import okhttp3.HttpUrl;

/** A signed request to AWS, which Google sends to learn who the caller is there. */
record AwsProof(CredentialsFile file, Document source) {
  String get() throws IOException {
    ServiceSettings settings = file.settings();
    String region = settings.variable("AWS_REGION", "AWS_DEFAULT_REGION");
    AwsKeys keys = AwsKeys.inEnvironment(settings.surroundings());
    Map<String, String> session = region == null || keys == null ? session() : Map.of();
    if (region == null) {
      // The answer is a zone, which is a region and a letter.
      region = ask("GET", url("region_url"), session).text().replaceFirst(".$", "");
    }
    if (keys == null) {
      HttpUrl role = Urls.below(url("url"), ask("GET", url("url"), session).text().strip());
      keys = AwsKeys.in(ask("GET", role, session).document().mapping(), "the instance's role");
    }
    String address = source.text("regional_cred_verification_url").replace("{region}", region);
    Map<String, String> headers = new TreeMap<>();
    headers.put("X-Goog-Cloud-Target-Resource", file.required("audience"));
    new Signature("sts", region)
        .sign(
            keys,
            Instant.now(),
            "POST",
            settings.url("regional_cred_verification_url", address),
            headers,
            new byte[0]);
    List<Map<String, String>> pairs =
        headers.entrySet().stream()
            .map(header -> Map.of("key", header.getKey(), "value", header.getValue()))
            .toList();
    return Urls.escape(
        new String(
            Document.json(Map.of("url", address, "method", "POST", "headers", pairs)), UTF_8));
  }

  private Map<String, String> session() throws IOException {
    return source.text("imdsv2_session_token_url").isEmpty()
        ? Map.of()
        : Map.of(
            "X-Aws-Ec2-Metadata-Token",
            ask(
                    "PUT",
                    url("imdsv2_session_token_url"),
                    Map.of("X-Aws-Ec2-Metadata-Token-Ttl-Seconds", "300"))
                .text());
  }

  private HttpUrl url(String member) {
    return file.settings().url("credential_source." + member, source.text(member));
  }

  private HttpReply ask(String method, HttpUrl url, Map<String, String> headers)
      throws IOException {
    return file.http().request(method, url).headers(headers).send().requireSuccess();
  }
}
