package dev.loam.storage.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.cloud.Renewing;
import dev.loam.net.ServiceSettings;
import dev.loam.net.http.Http;
import dev.loam.net.tls.Identity;
import dev.loam.net.tls.Tls;
import dev.loam.net.tls.TlsSettings;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import okhttp3.Credentials;
import org.jspecify.annotations.Nullable;

/**
 * Who loam is to the API server. Of several ways to say so, it takes the one that Terraform does.
 */
final class Login {
  /** A client that presents any certificate, and the headers for its requests. */
  record Proof(Http http, Map<String, String> headers) {}

  private final ServiceSettings settings;
  private final KubeConfig.Entry user;
  private final Tls tls;
  private final Map<String, String> fixed = new HashMap<>();
  private final @Nullable CredentialPlugin plugin;
  private Http http;
  private @Nullable Identity presented;
  private @Nullable Renewing<CredentialPlugin.Grant> grants;

  Login(
      ServiceSettings settings,
      KubeConfig.Entry user,
      Http plain,
      Tls tls,
      Map<String, Object> cluster) {
    this.settings = settings;
    this.user = user;
    this.tls = tls;
    presented =
        TlsSettings.identity(
            settings,
            "The client's certificate and key",
            pem("client_certificate", "KUBE_CLIENT_CERT_DATA", "client-certificate"),
            pem("client_key", "KUBE_CLIENT_KEY_DATA", "client-key"));
    http = plain.with(tls.identifiedBy(presented));
    String token = requireNonNullElse(settings.secret("token", "KUBE_TOKEN"), user.text("token"));
    String name = settings.textOr(user.text("username"), "username", "KUBE_USER");
    if (token.isEmpty() && !user.fields().get("auth-provider").fields().isEmpty()) {
      throw settings.invalid(
          "loam does not support "
              + user.source("auth-provider")
              + ". Use an exec plugin in its place.");
    } else if (!token.isEmpty() && !name.isEmpty()) {
      throw settings.invalid("There is both a token and a username, and only one can be used.");
    } else if (!token.isEmpty()) {
      settings.surroundings().secrets().add(token);
      fixed.put("Authorization", "Bearer " + token);
    } else if (!name.isEmpty()) {
      String password =
          requireNonNullElse(settings.secret("password", "KUBE_PASSWORD"), user.text("password"));
      fixed.put("Authorization", Credentials.basic(name, password, UTF_8));
    }
    boolean known = !fixed.isEmpty() || presented != null || !user.text("tokenFile").isEmpty();
    plugin = known ? null : CredentialPlugin.of(settings, user, cluster);
    impersonate();
  }

  private byte @Nullable [] pem(String setting, String variable, String field) {
    return settings.text(setting, variable) instanceof String text
        ? text.getBytes(UTF_8)
        : user.content(settings, field);
  }

  private void impersonate() {
    List<String> groups = user.fields().get("as-groups").texts();
    if (groups.size() > 1 || !user.fields().get("as-user-extra").fields().isEmpty()) {
      throw settings.invalid(
          "loam supports neither as-user-extra nor more than one of "
              + user.source("as-groups")
              + ".");
    }
    fixed.put("Impersonate-User", user.text("as"));
    fixed.put("Impersonate-Uid", user.text("as-uid"));
    fixed.put("Impersonate-Group", String.join("", groups));
    fixed.values().removeIf(String::isEmpty);
  }

  synchronized Proof proof() throws IOException {
    Map<String, String> headers = new HashMap<>(fixed);
    if (!user.text("tokenFile").isEmpty()) {
      // A pod's token is replaced while it runs.
      headers.put(
          "Authorization",
          "Bearer " + settings.secretIn(user.source("tokenFile"), user.path("tokenFile")));
    } else if (plugin != null) {
      grants = grants == null ? new Renewing<>(plugin::run) : grants;
      CredentialPlugin.Grant grant = grants.get();
      if (!grant.token().isEmpty()) {
        headers.put("Authorization", "Bearer " + grant.token());
      }
      if (grant.identity() instanceof Identity identity && !identity.equals(presented)) {
        presented = identity;
        http = http.with(tls.identifiedBy(identity));
      }
    }
    return new Proof(http, headers);
  }

  /** After a refusal. Says whether the next proof may differ. */
  synchronized boolean forget() {
    grants = null;
    return plugin != null;
  }
}
