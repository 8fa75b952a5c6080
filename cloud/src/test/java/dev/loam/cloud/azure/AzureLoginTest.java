package dev.loam.cloud.azure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.cloud.CloudFixture;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.cert.Certificate;
import java.util.Base64;
import java.util.Map;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each token says how it was got. */
class AzureLoginTest extends CloudFixture {
  private static final String PRINCIPAL = "'tenant_id': 'ours', 'client_id': 'app'";

  @BeforeEach
  void serveACloud() throws IOException {
    environment.put("ARM_METADATA_HOSTNAME", host);
    routes.put(
        "/metadata/endpoints",
        _ ->
            "{'resourceManager': 'SERVER/', 'suffixes': {'storage': 'test'}, 'authentication':"
                + " {'loginEndpoint': 'SERVER/'}}");
    routes.put(
        "/ours/oauth2/v2.0/token",
        request ->
            granted(
                request
                    .fields()
                    .getOrDefault("client_secret", request.fields().get("client_assertion"))));
    routes.put("/machine", request -> granted("machine " + request.fields().get("client_id")));
    program(
        "az",
        """
        case $2 in
          show) echo '{"id": "usual", "tenantId": "home"}' ;;
          *) echo '{"accessToken": "az '"$5 $6"'"}' ;;
        esac\
        """);
  }

  private static String granted(String token) {
    return "{'access_token': '" + token + "', 'expires_in': '3600'}";
  }

  private String who(String members) throws IOException {
    return new AzureLogin(settings(members))
        .authorization("https://service.test")
        .substring("Bearer ".length());
  }

  @Test
  void eachWayWinsOverThoseBeforeIt() throws Exception {
    assertThatThrownBy(() -> who("'use_cli': false")).hasMessageContaining("no way to sign in");
    assertThat(who("")).isEqualTo("az --tenant home");
    String members = PRINCIPAL + ", 'use_oidc': true";
    assertThat(who(members)).isEqualTo("az --tenant ours");
    members += ", 'use_msi': true, 'msi_endpoint': 'SERVER/machine'";
    assertThat(who(members)).isEqualTo("machine app");
    assertThat(asked.getLast().header("Metadata")).isEqualTo("true");
    environment.put("ARM_OIDC_TOKEN_FILE_PATH", write("token", "issued\n").toString());
    assertThat(who(members)).isEqualTo("issued");
    environment.put("ARM_CLIENT_SECRET", "walnut");
    assertThat(who(members)).isEqualTo("walnut");
    assertThat(asked.getLast().fields())
        .containsEntry("scope", "https://service.test/.default")
        .containsEntry("grant_type", "client_credentials");

    HeldCertificate pair = new HeldCertificate.Builder().rsa2048().build();
    String token =
        who(
            members
                + ", 'client_certificate_password': 'open', 'client_certificate': '"
                + packed(pair)
                + "'");
    Map<String, String> claims = verified(token, "SHA256withRSA", pair.keyPair().getPublic());
    assertThat(claims)
        .containsAllEntriesOf(
            Map.of("iss", "app", "sub", "app", "aud", server + "/ours/oauth2/v2.0/token"));
    assertThat(Base64.getUrlDecoder().decode(claims.get("x5t")))
        .isEqualTo(MessageDigest.getInstance("SHA-1").digest(pair.certificate().getEncoded()));
  }

  private static String packed(HeldCertificate pair) throws Exception {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    store.setKeyEntry(
        "app",
        pair.keyPair().getPrivate(),
        "open".toCharArray(),
        new Certificate[] {pair.certificate()});
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    store.store(bytes, "open".toCharArray());
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  @Test
  void pipelinesAndClustersIssueTokens() throws IOException {
    routes.put(
        "/issuer",
        request ->
            "{'value': 'GitHub %1$s', 'oidcToken': 'DevOps %1$s'}"
                .formatted(request.method() + " " + request.header("Authorization")));
    environment.putAll(
        Map.of(
            "ARM_USE_OIDC",
            "true",
            "ARM_OIDC_REQUEST_URL",
            server + "/issuer?job=1",
            "SYSTEM_ACCESSTOKEN",
            "job"));
    assertThat(who(PRINCIPAL)).isEqualTo("GitHub GET Bearer job");
    assertThat(who(PRINCIPAL + ", 'ado_pipeline_service_connection_id': 'link'"))
        .isEqualTo("DevOps POST Bearer job");
    environment.putAll(
        Map.of(
            "AZURE_TENANT_ID",
            "ours",
            "AZURE_CLIENT_ID",
            "app",
            "AZURE_FEDERATED_TOKEN_FILE",
            write("pod", "pod").toString()));
    assertThat(who("'use_aks_workload_identity': true")).isEqualTo("pod");
    assertThatThrownBy(() -> who("'use_aks_workload_identity': true, 'client_id': 'another'"))
        .hasMessageContaining("AZURE_CLIENT_ID differ");
  }

  @Test
  void anAppAndCloudShellHaveEndpointsOfTheirOwn() throws IOException {
    environment.put("MSI_ENDPOINT", server + "/machine");
    assertThat(who(PRINCIPAL + ", 'use_msi': true")).isEqualTo("machine app");

    routes.put(
        "/app",
        request ->
            "{'access_token': '" + request.header("X-Identity-Header") + "', 'expires_on': '1'}");
    environment.putAll(Map.of("IDENTITY_ENDPOINT", server + "/app", "IDENTITY_HEADER", "walnut"));
    AzureLogin login = new AzureLogin(settings("'use_msi': true"));
    assertThat(login.authorization("a")).isEqualTo("Bearer walnut");
    assertThat(asked.getLast().fields())
        .isEqualTo(Map.of("api-version", "2019-08-01", "resource", "a"));
    routes.put("/app", _ -> granted("renewed"));
    assertThat(login.authorization("a")).isEqualTo("Bearer renewed");
  }

  @Test
  void onlyTheCliHasADefaultSubscription() throws IOException {
    assertThat(new AzureLogin(settings("")).subscription()).isEqualTo("usual");
    assertThatThrownBy(
            () -> new AzureLogin(settings(PRINCIPAL + ", 'client_secret': 's'")).subscription())
        .hasMessageContaining("ARM_SUBSCRIPTION_ID");
  }
}
