package dev.loam.cloud.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.net.Urls;
import dev.loam.values.codec.Hashes;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;
import software.amazon.awssdk.identity.spi.AwsSessionCredentialsIdentity;

/** Random requests must get the signature that AWS's own SDK gives them. */
class SignatureTest {
  private static final Instant NOW = Instant.parse("2030-01-31T12:00:09.250Z");
  private static final List<String> PIECES =
      List.of(
          "a", "Z", "0", " ", "  ", "+", "*", "~", "%", "%20", "=", "&", "?", "#", ":", "@", "é",
          "😀", "/x", "'", "(", ",", "_", "-");

  private final Random random = new Random(17);

  private String text() {
    StringBuilder text = new StringBuilder("k");
    random.ints(random.nextInt(6), 0, PIECES.size()).forEach(i -> text.append(PIECES.get(i)));
    return text.toString();
  }

  @Test
  void itAgreesWithTheSdk() {
    for (int round = 0; round < 300; round++) {
      String service = List.of("s3", "s3express", "sts", "dynamodb").get(random.nextInt(4));
      String server =
          List.of("https://b.example.test", "http://127.0.0.1:9000/base", "https://[::1]:8443")
              .get(random.nextInt(3));
      Map<String, String> query =
          new TreeMap<>(Map.of("prefix", text(), "list-type", "2", "empty", ""));
      HttpUrl url =
          Urls.below(HttpUrl.get(server), text())
              .newBuilder()
              .encodedQuery(random.nextBoolean() ? null : Urls.form(query))
              .build();
      AwsKeys keys =
          new AwsKeys("ID", "se/cret+" + round, random.nextBoolean() ? "" : "to/ken+=", null);
      Map<String, String> headers =
          new TreeMap<>(Map.of("X-Amz-Meta", " two  words ", "Content-Type", "application/json"));
      byte[] body = text().getBytes(UTF_8);
      if (random.nextBoolean()) {
        headers.put(Signature.CHECKSUM, Base64.getEncoder().encodeToString(Hashes.sha256(body)));
      }

      String expected = ofTheSdk(service, keys, url, headers, body);
      new Signature(service, "eu-west-1").sign(keys, NOW, "PUT", url, headers, body);
      assertThat(headers.get("Authorization")).as(service + " " + url).isEqualTo(expected);
    }
  }

  private static String ofTheSdk(
      String service, AwsKeys keys, HttpUrl url, Map<String, String> headers, byte[] body) {
    SdkHttpRequest.Builder request =
        SdkHttpRequest.builder()
            .method(SdkHttpMethod.PUT)
            .uri(url.newBuilder().query(null).build().uri());
    url.queryParameterNames()
        .forEach(name -> request.putRawQueryParameter(name, url.queryParameter(name)));
    headers.forEach(request::putHeader);
    AwsCredentialsIdentity identity =
        keys.token().isEmpty()
            ? AwsCredentialsIdentity.create(keys.id(), keys.secret())
            : AwsSessionCredentialsIdentity.create(keys.id(), keys.secret(), keys.token());
    boolean s3 = service.startsWith("s3");
    SdkHttpRequest signed =
        AwsV4HttpSigner.create()
            .sign(signing ->
                signing
                    .identity(identity)
                    .request(request.build())
                    .payload(ContentStreamProvider.fromByteArray(body))
                    .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, service)
                    .putProperty(AwsV4HttpSigner.REGION_NAME, "eu-west-1")
                    .putProperty(AwsV4HttpSigner.DOUBLE_URL_ENCODE, !s3)
                    .putProperty(AwsV4HttpSigner.NORMALIZE_PATH, !s3)
                    .putProperty(AwsV4HttpSigner.SIGNING_CLOCK, Clock.fixed(NOW, ZoneOffset.UTC)))
            .request();
    // This SDK sends the body's hash to every service, and only S3 needs it.
    headers.put(
        "X-Amz-Content-Sha256", signed.firstMatchingHeader("X-Amz-Content-Sha256").orElseThrow());
    return signed.firstMatchingHeader("Authorization").orElseThrow();
  }
}
