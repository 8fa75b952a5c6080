package dev.loam.install.oci;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.install.settings.OciLogin;
import dev.loam.install.web.Web;
import dev.loam.net.Document;
import dev.loam.net.http.Exchange;
import dev.loam.net.http.HttpReply;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Answers a registry's challenge: with a password, or with a token from the service it names. */
record Authorisation(Web web, String repository, @Nullable OciLogin login) {
  private static final Pattern PARAMETER =
      Pattern.compile("(\\w+)\\s*=\\s*(?:\"([^\"]*)\"|([^\\s,]*))");

  /**
   * The next {@code Authorization} header to try after {@code refused}, or null if there is none.
   */
  @Nullable String answer(HttpReply challenge, @Nullable String refused) throws IOException {
    for (String offer : challenge.headers().values("WWW-Authenticate")) {
      if (offer.matches("(?i)bearer\\s.*")) {
        if (login instanceof OciLogin.Tokens(String access, String refresh)
            && !access.isEmpty()
            && (refused == null || refresh.isEmpty())) {
          return "Bearer " + access;
        }
        return "Bearer " + token(offer);
      }
    }
    return password();
  }

  private @Nullable String password() {
    return login instanceof OciLogin.Password(String user, String password)
        ? Credentials.basic(user, password, UTF_8)
        : null;
  }

  private String token(String offer) throws IOException {
    Map<String, String> terms = new HashMap<>();
    PARAMETER
        .matcher(offer)
        .results()
        .forEach(term ->
            terms.putIfAbsent(
                term.group(1).toLowerCase(Locale.ROOT),
                requireNonNullElse(term.group(2), term.group(3))));
    if (!(HttpUrl.parse(terms.getOrDefault("realm", "")) instanceof HttpUrl realm)
        || (login != null && !realm.isHttps())) {
      throw new IOException("the registry names no HTTPS address to log in at");
    }
    SortedSet<String> scopes = new TreeSet<>(List.of(terms.getOrDefault("scope", "").split(" ")));
    scopes.add("repository:" + repository + ":pull");
    scopes.remove("");
    Document answer = request(realm, terms.getOrDefault("service", ""), scopes).send().document();
    String token = answer.text(answer.text("access_token").isEmpty() ? "token" : "access_token");
    if (token.isEmpty()) {
      throw new IOException("the registry's login service gave no token");
    }
    return token;
  }

  private Exchange request(HttpUrl realm, String service, SortedSet<String> scopes) {
    if (login instanceof OciLogin.Tokens(_, String refresh)) {
      return web.request("POST", realm)
          .form(
              Map.of(
                  "grant_type",
                  "refresh_token",
                  "refresh_token",
                  refresh,
                  "client_id",
                  "loam",
                  "service",
                  service,
                  "scope",
                  String.join(" ", scopes)));
    }
    HttpUrl.Builder url = realm.newBuilder();
    scopes.forEach(scope -> url.addQueryParameter("scope", scope));
    if (!service.isEmpty()) {
      url.addQueryParameter("service", service);
    }
    Exchange request = web.request("GET", url.build());
    return password() instanceof String header ? request.header("Authorization", header) : request;
  }
}
