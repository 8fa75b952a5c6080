package dev.loam.cloud.google;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.cloud.CloudFixture;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The server grants the token that it was shown. */
class GoogleLoginTest extends CloudFixture {
  @BeforeEach
  void serveTokens() {
    environment.put("NO_GCE_CHECK", "true");
    routes.put(
        "/token",
        request -> {
          Map<String, String> fields = request.fields();
          String shown =
              fields.getOrDefault(
                  "refresh_token", fields.getOrDefault("subject_token", fields.get("assertion")));
          return "{'access_token': '" + shown + "', 'expires_in': 3600}";
        });
    routes.put(
        "/robot:generateAccessToken",
        request -> "{'accessToken': 'robot for " + request.header("Authorization") + "'}");
  }

  private String user(String name) {
    return json(
        "{'type': 'authorized_user', 'client_id': 'c', 'client_secret': 'walnut', 'refresh_token': '%s', 'token_uri': 'SERVER/token', 'quota_project_id': 'payer'}"
            .formatted(name));
  }

  private String who(String members) throws IOException {
    return new GoogleLogin(settings(members))
        .headers()
        .get("Authorization")
        .substring("Bearer ".length());
  }

  private String with(String file) throws IOException {
    write("key.json", json(file));
    return who("'credentials': 'key.json'");
  }

  private String federated(String members) throws IOException {
    return with(
        "{'type': 'external_account', 'audience': 'pool', 'subject_token_type': 'jwt', 'token_url':"
            + " 'SERVER/token', "
            + members
            + "}");
  }

  @Test
  void eachSourceWinsOverThoseBeforeIt() throws IOException {
    assertThatThrownBy(() -> who("")).hasMessageContaining("GOOGLE_APPLICATION_CREDENTIALS");
    write(".config/gcloud/application_default_credentials.json", user("home"));
    assertThat(new GoogleLogin(settings("")).headers())
        .containsEntry("Authorization", "Bearer home")
        .containsEntry("X-Goog-User-Project", "payer");
    environment.put("GOOGLE_APPLICATION_CREDENTIALS", write("a", user("application")).toString());
    assertThat(who("")).isEqualTo("application");
    environment.put("GOOGLE_CREDENTIALS", user("inline"));
    assertThat(who("")).isEqualTo("inline");
    environment.put("GOOGLE_BACKEND_CREDENTIALS", user("backend"));
    assertThat(who("")).isEqualTo("backend");
    assertThat(with("\uFEFF" + user("setting"))).isEqualTo("setting");
    environment.put("GOOGLE_OAUTH_ACCESS_TOKEN", "token");
    assertThat(with(user("setting"))).isEqualTo("token");
  }

  @Test
  void aServiceAccountSignsItsClaims() throws Exception {
    HeldCertificate pair = new HeldCertificate.Builder().rsa2048().build();
    String token =
        with(
            "{'type': 'service_account', 'client_email': 'robot', 'private_key_id': 'first', 'token_uri': 'SERVER/token', 'private_key': '%s'}"
                .formatted(pair.privateKeyPkcs8Pem().replace("\n", "\\n")));
    assertThat(asked.getLast().fields())
        .containsEntry("grant_type", "urn:ietf:params:oauth:grant-type:jwt-bearer");
    assertThat(verified(token, "SHA256withRSA", pair.keyPair().getPublic()))
        .containsAllEntriesOf(
            Map.of(
                "alg",
                "RS256",
                "kid",
                "first",
                "iss",
                "robot",
                "aud",
                server + "/token",
                "scope",
                Impersonation.SCOPE));
  }

  @Test
  void anotherIssuersTokenIsExchanged() throws IOException {
    write("token", "filed\n");
    String filed = "'credential_source': {'file': 'token'}";
    assertThat(federated(filed)).isEqualTo("filed");
    assertThat(asked.getLast().fields()).containsEntry("audience", "pool");
    assertThat(
            federated(
                filed
                    + ", 'service_account_impersonation_url': 'SERVER/robot:generateAccessToken'"))
        .isEqualTo("robot for Bearer filed");

    routes.put("/issuer", request -> "{'value': '" + request.header("Secret") + "'}");
    assertThat(
            federated(
                "'credential_source': {'url': 'SERVER/issuer', 'headers': {'Secret': 'asked'},"
                    + " 'format': {'type': 'json', 'subject_token_field_name': 'value'}}"))
        .isEqualTo("asked");
  }

  @Test
  void aProgramRunsOnlyIfItIsAllowed() throws IOException {
    program(
        "issuer",
        "echo '{\"version\": 1, \"success\": true, \"id_token\":"
            + " \"'$GOOGLE_EXTERNAL_ACCOUNT_AUDIENCE'\"}'");
    String source = "'credential_source': {'executable': {'command': 'issuer'}}";
    assertThatThrownBy(() -> federated(source)).hasMessageContaining("ALLOW_EXECUTABLES");
    environment.put("GOOGLE_EXTERNAL_ACCOUNT_ALLOW_EXECUTABLES", "1");
    assertThat(federated(source)).isEqualTo("pool");
  }

  @Test
  void anAwsIdentityIsShownByASignedRequest() throws IOException {
    environment.putAll(
        Map.of(
            "AWS_REGION",
            "eu-west-1",
            "AWS_ACCESS_KEY_ID",
            "ID",
            "AWS_SECRET_ACCESS_KEY",
            "hazelnut"));
    String proof =
        federated(
            "'credential_source': {'environment_id': 'aws1', 'regional_cred_verification_url':"
                + " 'SERVER/{region}?Action=GetCallerIdentity'}");
    assertThat(URLDecoder.decode(proof, StandardCharsets.UTF_8))
        .contains(
            server + "/eu-west-1?Action",
            "Credential=ID/",
            "SignedHeaders=host;x-amz-date;x-goog-cloud-target-resource")
        .doesNotContain("hazelnut");
  }

  @Test
  void impersonationGoesThroughItsDelegates() throws IOException {
    assertThat(
            with(
                "{'type': 'impersonated_service_account', 'service_account_impersonation_url':"
                    + " 'SERVER/robot:generateAccessToken', 'delegates': ['middle'],"
                    + " 'source_credentials': "
                    + user("me")
                    + "}"))
        .isEqualTo("robot for Bearer me");
    assertThat(asked.getLast().body())
        .contains("[\"projects/-/serviceAccounts/middle\"]", "\"3600s\"");
    assertThat(Impersonation.url(settings(""), "a@b.test"))
        .hasToString(
            "https://iamcredentials.googleapis.com/v1/projects/-/serviceAccounts/a@b.test:generateAccessToken");
  }

  @Test
  void badCredentialsAreNamedAndNotQuoted() {
    for (String bad :
        new String[] {
          "walnut",
          "walnut".repeat(99),
          "{walnut",
          json("{'type': 'walnut'}"),
          json("{'type': 'service_account', 'private_key': 'walnut'}")
        }) {
      environment.put("GOOGLE_CREDENTIALS", bad);
      assertThatThrownBy(() -> who(""))
          .hasMessageContaining("GOOGLE_CREDENTIALS")
          .hasMessageNotContaining("walnut");
    }
  }
}
