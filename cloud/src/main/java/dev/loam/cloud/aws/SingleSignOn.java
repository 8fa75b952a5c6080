package dev.loam.cloud.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.cloud.GrantAnswers;
import dev.loam.cloud.Source;
import dev.loam.net.Document;
import dev.loam.net.Urls;
import dev.loam.net.http.HttpReply;
import dev.loam.values.codec.Hashes;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** A role from IAM Identity Center, with the token that {@code aws sso login} has cached. */
record SingleSignOn(AwsAccess access, Profile profile) implements Source<AwsKeys> {
  static final List<String> SETTINGS =
      List.of("sso_session", "sso_start_url", "sso_region", "sso_account_id", "sso_role_name");

  @Override
  public AwsKeys get() throws IOException {
    boolean named = profile.has("sso_session");
    Profile session =
        named ? access.profiles().section("sso-session", profile.text("sso_session")) : profile;
    if (session == null) {
      throw access
          .settings()
          .invalid(
              "The %s needs a section [sso-session %s]."
                  .formatted(profile, profile.text("sso_session")));
    }
    String region = required(session, "sso_region");
    String start = required(session, "sso_start_url");
    HttpUrl url =
        Urls.below(access.endpoints().of(Service.SSO, region), "federation/credentials")
            .newBuilder()
            .addQueryParameter("account_id", required(profile, "sso_account_id"))
            .addQueryParameter("role_name", required(profile, "sso_role_name"))
            .build();
    String name = Hashes.hex("SHA-1", (named ? session.name() : start).getBytes(UTF_8));
    CacheFile cache =
        new CacheFile(
            access.settings().path("~/.aws/sso/cache/" + name + ".json"),
            "aws sso login --profile " + profile.name());
    String token = token(cache, region, named);
    access.surroundings().secrets().add(token);
    return AwsKeys.in(
        cache
            .send(access.transport().unsigned("GET", url).header("X-Amz-Sso_bearer_token", token))
            .document()
            .get("roleCredentials")
            .mapping(),
        "the answer from IAM Identity Center");
  }

  private String token(CacheFile cache, String region, boolean renewable) throws IOException {
    Document cached = cache.read();
    if (GrantAnswers.time(
                cached.text("expiresAt").replaceFirst("UTC$", "Z"), cache.path().toString())
            instanceof Instant expiry
        && expiry.isAfter(Instant.now())) {
      return cached.text("accessToken");
    }
    if (!renewable || cached.text("refreshToken").isEmpty()) {
      throw cache.failure("the session of the " + profile + " has expired");
    }
    Map<String, String> request = new HashMap<>(Map.of("grantType", "refresh_token"));
    Stream.of("clientId", "clientSecret", "refreshToken")
        .forEach(member -> request.put(member, cached.text(member)));
    HttpReply reply =
        cache.send(
            access
                .transport()
                .unsigned(
                    "POST", Urls.below(access.endpoints().of(Service.SSO_OIDC, region), "token"))
                .json(Document.json(request)));
    Document answer = reply.document();
    String token = GrantAnswers.required(answer, "accessToken", reply);
    cache.update(
        cached,
        Map.of(
            "accessToken",
            token,
            "expiresAt",
            CacheFile.timeAfter(answer.text("expiresIn")),
            "refreshToken",
            (answer.text("refreshToken").isEmpty() ? cached : answer).text("refreshToken")));
    return token;
  }

  private String required(Profile section, String setting) {
    if (!section.has(setting)) {
      throw access.settings().invalid("The " + profile + " uses SSO, and needs " + setting + ".");
    }
    return section.text(setting);
  }
}
