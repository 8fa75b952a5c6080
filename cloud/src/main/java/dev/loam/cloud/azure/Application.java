package dev.loam.cloud.azure;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.cloud.GrantAnswers;
import dev.loam.cloud.Jwt;
import dev.loam.net.ServiceSettings;
import dev.loam.net.http.Http;
import dev.loam.net.http.HttpReply;
import dev.loam.values.codec.Hashes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.time.Instant;
import java.util.Base64;
import java.util.Collections;
import java.util.Map;
import java.util.UUID;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A service principal, which asks {@code server} for its tokens. */
record Application(ArmSettings arm, Http http, String client, HttpUrl server) {
  /** The fields that prove who it is, or none if the settings have no proof. */
  Map<String, String> proof() throws IOException {
    String assertion = ofCertificate();
    if (assertion == null && arm.secretOrFile("client_secret") instanceof String secret) {
      return Map.of("client_secret", secret);
    }
    if (assertion == null && (arm.flag("use_oidc") || arm.flag("use_aks_workload_identity"))) {
      assertion = ofIssuer();
    }
    return assertion == null
        ? Map.of()
        : Map.of(
            "client_assertion_type",
            "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            "client_assertion",
            assertion);
  }

  private @Nullable String ofCertificate() throws IOException {
    String given = arm.secret("client_certificate");
    String path = arm.text("client_certificate_path");
    if (given == null && path == null) {
      return null;
    }
    char[] password =
        requireNonNullElse(arm.secret("client_certificate_password"), "").toCharArray();
    try {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(
          new ByteArrayInputStream(
              given == null
                  ? arm.all().file("client_certificate_path", requireNonNull(path))
                  : Base64.getMimeDecoder().decode(given)),
          password);
      for (String alias : Collections.list(store.aliases())) {
        if (store.getKey(alias, password) instanceof PrivateKey key
            && store.getCertificate(alias) != null) {
          String thumbprint =
              Jwt.encode(Hashes.start("SHA-1").digest(store.getCertificate(alias).getEncoded()));
          long now = Instant.now().getEpochSecond();
          return Jwt.sign(
              Map.of("x5t", thumbprint),
              Map.of(
                  "aud",
                  server,
                  "iss",
                  client,
                  "sub",
                  client,
                  "jti",
                  UUID.randomUUID(),
                  "nbf",
                  now - 60,
                  "exp",
                  now + 540),
              key);
        }
      }
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      // The reason says no more than the message below.
    }
    throw arm.all()
        .invalid(
            "\"client_certificate"
                + (given == null ? "_path" : "")
                + "\" must give a PKCS #12 file with an RSA key and its certificate, which"
                + " \"client_certificate_password\" opens.");
  }

  /** The token that another issuer gave: directly, in a file, or on request in a pipeline. */
  private @Nullable String ofIssuer() throws IOException {
    ServiceSettings settings = arm.all();
    String variable = "AZURE_FEDERATED_TOKEN_FILE";
    String token =
        arm.agreed(
            "oidc_token",
            arm.secretOrFile("oidc_token"),
            variable,
            arm.flag("use_aks_workload_identity")
                    && settings.variable(variable) instanceof String file
                ? settings.secretIn(variable, file)
                : null);
    String address =
        settings.text(
            "oidc_request_url",
            "ARM_OIDC_REQUEST_URL",
            "ACTIONS_ID_TOKEN_REQUEST_URL",
            "SYSTEM_OIDCREQUESTURI");
    String bearer =
        settings.secret(
            "oidc_request_token",
            "ARM_OIDC_REQUEST_TOKEN",
            "ACTIONS_ID_TOKEN_REQUEST_TOKEN",
            "SYSTEM_ACCESSTOKEN");
    if (token != null || address == null || bearer == null) {
      return token;
    }
    String connection =
        settings.text(
            "ado_pipeline_service_connection_id",
            "ARM_ADO_PIPELINE_SERVICE_CONNECTION_ID",
            "ARM_OIDC_AZURE_SERVICE_CONNECTION_ID",
            "AZURESUBSCRIPTION_SERVICE_CONNECTION_ID");
    HttpUrl url =
        withDefault(
            settings.url("oidc_request_url", address), "audience", "api://AzureADTokenExchange");
    if (connection != null) {
      url = withDefault(withDefault(url, "api-version", "7.1"), "serviceConnectionId", connection);
    }
    HttpReply reply =
        http.request(connection == null ? "GET" : "POST", url)
            .header("Authorization", "Bearer " + bearer)
            .header("Content-Type", "application/json")
            .send();
    token =
        GrantAnswers.required(
            GrantAnswers.document(reply), connection == null ? "value" : "oidcToken", reply);
    settings.surroundings().secrets().add(token);
    return token;
  }

  private static HttpUrl withDefault(HttpUrl url, String name, String value) {
    return url.queryParameter(name) == null
        ? url.newBuilder().addQueryParameter(name, value).build()
        : url;
  }
}
