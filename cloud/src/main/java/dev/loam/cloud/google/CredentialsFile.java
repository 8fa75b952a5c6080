package dev.loam.cloud.google;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.cloud.BearerToken;
import dev.loam.cloud.Jwt;
import dev.loam.cloud.Source;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.net.Document;
import dev.loam.net.ServiceSettings;
import dev.loam.net.http.Exchange;
import dev.loam.net.http.Http;
import dev.loam.net.tls.Pem;
import java.io.IOException;
import java.security.PrivateKey;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** One of Google's JSON files of credentials. {@code name} says what gave it. */
record CredentialsFile(ServiceSettings settings, Http http, String name, Document json) {
  private static final String USUAL_SERVER = "https://oauth2.googleapis.com/token";

  static CredentialsFile of(ServiceSettings settings, Http http, String name, String text) {
    try {
      return new CredentialsFile(settings, http, name, Document.parse(text.getBytes(UTF_8), name));
    } catch (IOException e) {
      throw invalid(settings, name, "It is not valid JSON");
    }
  }

  @Nullable String quotaProject() {
    return json.text("quota_project_id").isEmpty() ? null : json.text("quota_project_id");
  }

  Source<BearerToken> source() {
    Stream.of("client_secret", "refresh_token", "private_key")
        .forEach(member -> settings.surroundings().secrets().add(json.text(member)));
    return switch (json.text("type")) {
      case "service_account" -> serviceAccount();
      case "authorized_user" -> {
        Map<String, String> fields = refreshing("client_id", "client_secret", "refresh_token");
        yield () -> grant(http.request("POST", server("token_uri", USUAL_SERVER)), fields);
      }
      case "external_account_authorized_user" -> {
        Map<String, String> fields = refreshing("refresh_token");
        yield () -> grant(asClient(), fields);
      }
      case "external_account" -> {
        required("audience");
        yield json.text("service_account_impersonation_url").isEmpty()
            ? this::federated
            : impersonating(this::federated);
      }
      case "impersonated_service_account" ->
          impersonating(
              new CredentialsFile(settings, http, name, json.get("source_credentials")).source());
      default -> throw invalid("Its \"type\" is missing, or none that loam knows");
    };
  }

  private Map<String, String> refreshing(String... members) {
    Map<String, String> fields = new HashMap<>(Map.of("grant_type", "refresh_token"));
    Stream.of(members).forEach(member -> fields.put(member, required(member)));
    return fields;
  }

  private Source<BearerToken> serviceAccount() {
    PrivateKey key;
    try {
      key = Pem.privateKey(required("private_key").getBytes(UTF_8));
    } catch (IOException e) {
      throw invalid("Its \"private_key\" is not a key in PEM form");
    }
    String account = required("client_email");
    return () -> {
      long now = Instant.now().getEpochSecond() - 10;
      Map<String, Object> claims =
          new HashMap<>(
              Map.of("iss", account, "scope", Impersonation.SCOPE, "iat", now, "exp", now + 3600));
      Map<String, String> header = Map.of("kid", json.text("private_key_id"));
      // Another universe has no server for tokens, and takes the signed claims themselves.
      if (!json.text("universe_domain").matches("|googleapis\\.com")) {
        claims.put("sub", account);
        return new BearerToken(Jwt.sign(header, claims, key), Instant.ofEpochSecond(now + 3600));
      }
      HttpUrl server = server("token_uri", USUAL_SERVER);
      claims.put("aud", server);
      return grant(
          http.request("POST", server),
          Map.of(
              "grant_type",
              "urn:ietf:params:oauth:grant-type:jwt-bearer",
              "assertion",
              Jwt.sign(header, claims, key)));
    };
  }

  /** Exchanges another issuer's token for one of Google's. */
  private BearerToken federated() throws IOException {
    Map<String, String> fields =
        new HashMap<>(
            Map.of(
                "grant_type",
                "urn:ietf:params:oauth:grant-type:token-exchange",
                "requested_token_type",
                "urn:ietf:params:oauth:token-type:access_token",
                "scope",
                Impersonation.SCOPE,
                "audience",
                required("audience"),
                "subject_token_type",
                required("subject_token_type"),
                "subject_token",
                new SubjectToken(this).get()));
    String project = json.text("workforce_pool_user_project");
    if (!project.isEmpty() && json.text("client_id").isEmpty()) {
      fields.put("options", new String(Document.json(Map.of("userProject", project)), UTF_8));
    }
    return grant(asClient(), fields);
  }

  private Source<BearerToken> impersonating(Source<BearerToken> caller) {
    String seconds = json.get("service_account_impersonation").text("token_lifetime_seconds");
    return new Impersonation(
        settings.surroundings(),
        http,
        caller,
        settings.url(
            "service_account_impersonation_url", required("service_account_impersonation_url")),
        json.get("delegates").texts(),
        seconds.isEmpty() ? Impersonation.USUAL_SECONDS : seconds);
  }

  private Exchange asClient() {
    String universe = json.text("universe_domain");
    Exchange request =
        http.request(
            "POST",
            server(
                "token_url",
                "https://sts." + (universe.isEmpty() ? "googleapis.com" : universe) + "/v1/token"));
    return json.text("client_id").isEmpty()
        ? request
        : request.header(
            "Authorization",
            Credentials.basic(json.text("client_id"), json.text("client_secret"), UTF_8));
  }

  private BearerToken grant(Exchange request, Map<String, String> fields) throws IOException {
    return BearerToken.granted(settings.surroundings(), request.form(fields).send());
  }

  private HttpUrl server(String member, String usual) {
    return settings.url(member, json.text(member).isEmpty() ? usual : json.text(member));
  }

  String required(String member) {
    if (json.text(member).isEmpty()) {
      throw invalid("It has no \"" + member + "\"");
    }
    return json.text(member);
  }

  DiagnosticException invalid(String problem) {
    return invalid(settings, name, problem);
  }

  private static DiagnosticException invalid(
      ServiceSettings settings, String name, String problem) {
    return settings.invalid(
        name + " must be a whole JSON key of Google's, or the path of one. " + problem + ".");
  }

  @Override
  public String toString() {
    return name;
  }
}
