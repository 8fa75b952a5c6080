package dev.loam.cloud.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.cloud.GrantAnswers;
import dev.loam.cloud.Jwt;
import dev.loam.cloud.Source;
import dev.loam.net.Document;
import dev.loam.net.Urls;
import dev.loam.net.http.HttpReply;
import dev.loam.net.tls.Pem;
import dev.loam.values.codec.Hashes;
import java.io.IOException;
import java.security.interfaces.ECPrivateKey;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import okhttp3.HttpUrl;
import org.bouncycastle.asn1.x9.ECNamedCurveTable;
import org.bouncycastle.math.ec.ECPoint;

/** The credentials that {@code aws login} has cached, renewed when they have expired. */
record LoginSession(AwsAccess access, Profile profile) implements Source<AwsKeys> {
  @Override
  public AwsKeys get() throws IOException {
    String folder =
        requireNonNullElse(
            access.settings().variable("AWS_LOGIN_CACHE_DIRECTORY"), "~/.aws/login/cache");
    String name = Hashes.hex("SHA-256", profile.text("login_session").getBytes(UTF_8));
    CacheFile cache =
        new CacheFile(
            access.settings().path(folder).resolve(name + ".json"),
            "aws login --profile " + profile.name());
    Document cached = cache.read();
    Map<String, String> members = cached.get("accessToken").mapping();
    AwsKeys keys = AwsKeys.in(members, cache.path().toString());
    if (keys.expiry() instanceof Instant expiry && expiry.isAfter(Instant.now())) {
      return keys;
    }

    HttpUrl url = Urls.below(access.endpoints().of(Service.SIGNIN, access.region()), "v1/token");
    if (!(Pem.privateKey(cached.text("dpopKey").getBytes(UTF_8)) instanceof ECPrivateKey key)) {
      throw cache.failure(cache.path() + " has the wrong kind of key");
    }
    HttpReply reply =
        cache.send(
            access
                .transport()
                .unsigned("POST", url)
                .signedBy((_, _, headers, _) -> headers.put("DPoP", proof(key, url)))
                .json(
                    Document.json(
                        Map.of(
                            "clientId", cached.text("clientId"),
                            "grantType", "refresh_token",
                            "refreshToken", cached.text("refreshToken")))));
    Document answer = reply.document();
    GrantAnswers.required(answer.get("accessToken"), "accessKeyId", reply);
    members.putAll(answer.get("accessToken").mapping());
    members.put("expiresAt", CacheFile.timeAfter(answer.text("expiresIn")));
    cache.update(
        cached,
        Map.of(
            "accessToken",
            members,
            "refreshToken",
            GrantAnswers.required(answer, "refreshToken", reply)));
    return AwsKeys.in(members, "the answer from AWS Sign-In");
  }

  /** Shows that the caller has the session's key, as in RFC 9449. Each try needs a new one. */
  private static String proof(ECPrivateKey key, HttpUrl url) throws IOException {
    ECPoint point = ECNamedCurveTable.getByName("P-256").getG().multiply(key.getS()).normalize();
    return Jwt.sign(
        Map.of(
            "typ",
            "dpop+jwt",
            "jwk",
            Map.of(
                "kty",
                "EC",
                "crv",
                "P-256",
                "x",
                Jwt.encode(point.getAffineXCoord().getEncoded()),
                "y",
                Jwt.encode(point.getAffineYCoord().getEncoded()))),
        Map.of(
            "htm",
            "POST",
            "htu",
            url,
            "iat",
            Instant.now().getEpochSecond(),
            "jti",
            UUID.randomUUID()),
        key);
  }
}
