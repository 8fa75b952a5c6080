package dev.loam.cloud.google;

import dev.loam.cloud.BearerToken;
import dev.loam.cloud.GrantAnswers;
import dev.loam.cloud.Source;
import dev.loam.net.Document;
import dev.loam.net.ServiceSettings;
import dev.loam.net.Surroundings;
import dev.loam.net.http.Http;
import dev.loam.net.http.HttpReply;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import okhttp3.HttpUrl;

/** A service account's token, granted to another identity. */
record Impersonation(
    Surroundings surroundings,
    Http http,
    Source<BearerToken> caller,
    HttpUrl url,
    List<String> delegates,
    String seconds)
    implements Source<BearerToken> {
  static final String USUAL_SECONDS = "3600";
  static final String SCOPE = "https://www.googleapis.com/auth/cloud-platform";

  private static final String ACCOUNTS = "projects/-/serviceAccounts/";

  static HttpUrl url(ServiceSettings settings, String account) {
    return settings
        .url("universe_domain", "https://iamcredentials." + GoogleLogin.universe(settings))
        .newBuilder()
        .addPathSegments("v1/" + ACCOUNTS)
        .addPathSegment(account + ":generateAccessToken")
        .build();
  }

  @Override
  public BearerToken get() throws IOException {
    Map<String, Object> request =
        new HashMap<>(Map.of("lifetime", seconds + "s", "scope", List.of(SCOPE)));
    if (!delegates.isEmpty()) {
      request.put(
          "delegates",
          delegates.stream()
              .map(each -> each.startsWith(ACCOUNTS) ? each : ACCOUNTS + each)
              .toList());
    }
    HttpReply reply =
        http.request("POST", url)
            .header("Authorization", caller.get().header())
            .json(Document.json(request))
            .send();
    Document answer = GrantAnswers.document(reply);
    String token = GrantAnswers.required(answer, "accessToken", reply);
    surroundings.secrets().add(token);
    return new BearerToken(
        token, GrantAnswers.time(answer.text("expireTime"), "the impersonated token"));
  }
}
