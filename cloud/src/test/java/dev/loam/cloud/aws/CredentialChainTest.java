package dev.loam.cloud.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.cloud.CloudFixture;
import dev.loam.values.codec.Hashes;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.interfaces.ECPublicKey;
import java.util.Base64;
import java.util.Map;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The order of precedence is that seen in Terraform 1.15.5. A role's key is CALLER>ROLE. */
class CredentialChainTest extends CloudFixture {
  private static final String SIGN_ON =
      """
      sso_session = work
      sso_account_id = 1
      sso_role_name = Reader
      [sso-session work]
      sso_region = eu-west-1
      sso_start_url = https://start.test
      """;

  @BeforeEach
  void serveRoles() {
    environment.putAll(
        Map.of(
            "AWS_ENDPOINT_URL",
            server,
            "AWS_EC2_METADATA_SERVICE_ENDPOINT",
            server,
            "AWS_EC2_METADATA_DISABLED",
            "true"));
    routes.put(
        "/",
        request -> {
          String caller =
              request.header("Authorization") instanceof String header
                  ? header.replaceFirst(".*Credential=([^/]*).*", "$1")
                  : request.fields().get("WebIdentityToken");
          return "<R><%1$sResult><Account>111</Account><Credentials><AccessKeyId>%2$s>%3$s</AccessKeyId><SecretAccessKey>s</SecretAccessKey></Credentials></%1$sResult></R>"
              .formatted(request.fields().get("Action"), caller, request.fields().get("RoleArn"));
        });
  }

  private static String keys(String id) {
    return "aws_access_key_id = " + id + "\naws_secret_access_key = hazelnut\n";
  }

  private static String answer(String id) {
    return "{'Version': 1, 'AccessKeyId': '" + id + "', 'SecretAccessKey': 'hazelnut'}";
  }

  private AwsKeys found(String members) throws IOException {
    return new CredentialChain(
            AwsAccess.of(settings(members + "'region': 'us-east-1', 'max_retries': 0")))
        .source()
        .get();
  }

  private String who(String members) throws IOException {
    return found(members).id();
  }

  private String with(String configuration) throws IOException {
    write(".aws/config", configuration);
    return who("");
  }

  @Test
  void eachSourceWinsOverThoseBeforeIt() throws IOException {
    assertThatThrownBy(() -> who("")).hasMessageContaining("turned off");
    String roles = "/latest/meta-data/iam/security-credentials/";
    routes.put("/latest/api/token", _ -> "session");
    routes.put(roles, _ -> "web\n");
    routes.put(roles + "web", request -> answer(request.header("X-Aws-Ec2-Metadata-Token")));
    environment.remove("AWS_EC2_METADATA_DISABLED");
    assertThat(who("")).isEqualTo("session");

    routes.put("/task", request -> answer(request.header("Authorization")));
    environment.put("AWS_CONTAINER_CREDENTIALS_FULL_URI", server + "/task");
    environment.put("AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE", write("pod", "POD\n").toString());
    assertThat(who("")).isEqualTo("POD");

    program("helper", "echo '" + json(answer("HELPED")) + "'");
    assertThat(with("[default]\ncredential_process = helper")).isEqualTo("HELPED");
    assertThat(with("[default]\ncredential_process = helper\n" + keys("CONFIG")))
        .isEqualTo("CONFIG");
    write(".aws/credentials", "[default]\n" + keys("FILED") + "[other]\n" + keys("OTHER"));
    assertThat(who("")).isEqualTo("FILED");
    environment.put("AWS_PROFILE", "other");
    assertThat(who("")).isEqualTo("OTHER");

    environment.putAll(Map.of("AWS_WEB_IDENTITY_TOKEN_FILE", "pod", "AWS_ROLE_ARN", "web"));
    assertThat(who("")).isEqualTo("POD>web");
    environment.putAll(Map.of("AWS_ACCESS_KEY_ID", "VARIABLE", "AWS_SECRET_ACCESS_KEY", "s"));
    assertThat(who("")).isEqualTo("VARIABLE");

    String members = "'profile': 'default', ";
    assertThat(who(members)).isEqualTo("FILED");
    members += "'assume_role_with_web_identity': {'web_identity_token': 'given'}, ";
    environment.remove("AWS_WEB_IDENTITY_TOKEN_FILE");
    assertThat(who(members)).isEqualTo("given>web");
    members += "'access_key': 'SET', 'secret_key': 's', ";
    assertThat(who(members)).isEqualTo("SET");
    assertThat(who(members + "'assume_role': {'role_arn': 'last'}, ")).isEqualTo("SET>last");
  }

  @Test
  void aProfilesRoleStartsFromItsSource() throws IOException {
    String role = "[default]\nrole_arn = outer\n";
    String inner = "[profile b]\nrole_arn = inner\nsource_profile = c\n";
    write(".aws/credentials", "[c]\n" + keys("C"));
    assertThat(with(role + "source_profile = b\n" + keys("OWN") + inner))
        .isEqualTo("C>inner>outer");
    assertThat(with(role + "source_profile = b\n" + inner + keys("B"))).isEqualTo("B>inner>outer");
    assertThat(with(role + "source_profile = default\n" + keys("OWN"))).isEqualTo("OWN>outer");
    assertThatThrownBy(() ->
            with(
                role
                    + "source_profile = b\n"
                    + "[profile b]\n"
                    + "role_arn = inner\n"
                    + "source_profile = default"))
        .hasMessageContaining("no credentials of its own");
    assertThatThrownBy(() -> with(role + "source_profile = absent"))
        .hasMessageContaining("\"absent\"");
    assertThatThrownBy(() -> with(role + "source_profile = c\nmfa_serial = 1"))
        .hasMessageContaining("mfa_serial");
  }

  @Test
  void aRoleIsAskedForWithAllItsSettings() throws IOException {
    who(
        """
        'access_key': 'SET', 'secret_key': 's', 'sts_region': 'eu-west-2', 'assume_role': {'role_arn': 'r', 'duration': '1.5h',
        'external_id': 'e', 'session_name': 'n', 'policy_arns': ['p'], 'tags': {'k': 'a b'}, 'transitive_tag_keys': ['k']},
        """);
    assertThat(asked.getLast().header("Authorization")).contains("/eu-west-2/sts/");
    assertThat(asked.getLast().body().split("&"))
        .containsExactlyInAnyOrder(
            "Action=AssumeRole",
            "Version=2011-06-15",
            "RoleArn=r",
            "DurationSeconds=5400",
            "ExternalId=e",
            "RoleSessionName=n",
            "PolicyArns.member.1.arn=p",
            "Tags.member.1.Key=k",
            "Tags.member.1.Value=a%20b",
            "TransitiveTagKeys.member.1=k");
  }

  @Test
  void anAccountThatIsRuledOutIsRefused() throws IOException {
    String members = "'region': 'us-east-1', 'access_key': 'SET', 'secret_key': 's', ";
    new Aws(settings(members + "'allowed_account_ids': ['111']")).signIn();
    for (String rule :
        new String[] {"'allowed_account_ids': ['2']", "'forbidden_account_ids': ['111']"}) {
      assertThatThrownBy(() -> new Aws(settings(members + rule)).signIn())
          .hasMessageContaining("account 111");
    }
  }

  @Test
  void sharedFilesAreReadAsPeopleWriteThem() throws IOException {
    environment.put("AWS_PROFILE", "my team");
    assertThat(
            with(
"""
\uFEFF  [profile  my team] # ours
odd line
  AWS_Access_Key_Id = "QUOTED" ; old
  aws_secret_access_key: a#b
"""
                    .replace("\n", "\r\n")))
        .isEqualTo("QUOTED");
    assertThat(found("").secret()).isEqualTo("a#b");
    assertThatThrownBy(() -> with("[my team]\n" + keys("BARE")))
        .hasMessageContaining("AWS_PROFILE");
  }

  @Test
  void aFailedProcessIsNamedWithoutItsOutput() throws IOException {
    for (String script :
        new String[] {
          "echo hazelnut",
          "echo hazelnut; exit 3",
          "echo '" + json(answer("A").replace("1", "2")) + "'"
        }) {
      program("helper", script);
      assertThatThrownBy(() -> with("[default]\ncredential_process = helper"))
          .hasMessageContaining("credential_process of the AWS profile \"default\"")
          .hasMessageNotContaining("hazelnut");
    }
  }

  @Test
  void anExpiredSignOnIsRenewedForTheOtherToolsToo() throws IOException {
    // The SHA-1 of the session's name.
    Path cache =
        write(
            ".aws/sso/cache/e274eeff768c6396088ec6eb091f4bf4d47ab1e0.json",
            json(
                "{'accessToken': 'old', 'expiresAt': '2020-01-01T00:00:00Z', 'refreshToken':"
                    + " 'once', 'clientId': 'c', 'clientSecret': 'walnut'}"));
    routes.put("/token", _ -> "400 {'error': 'invalid_grant'}");
    assertThatThrownBy(() -> with("[default]\n" + SIGN_ON))
        .hasMessageContaining("aws sso login")
        .hasMessageNotContaining("walnut");

    routes.put("/token", _ -> "{'accessToken': 'new', 'expiresIn': 3600, 'refreshToken': 'next'}");
    routes.put(
        "/federation/credentials",
        request ->
            "{'roleCredentials': "
                + answer(
                    request.header("X-Amz-Sso_bearer_token") + request.fields().get("role_name"))
                + "}");
    assertThat(who("")).isEqualTo("newReader");
    assertThat(document(Files.readString(cache)).mapping())
        .containsEntry("refreshToken", "next")
        .containsEntry("clientSecret", "walnut");
    routes.remove("/token");
    assertThat(who("")).isEqualTo("newReader");
  }

  @Test
  void anExpiredLoginIsRenewedWithProofOfItsKey() throws Exception {
    HeldCertificate pair = new HeldCertificate.Builder().ecdsa256().build();
    Path cache =
        write(
            ".aws/login/cache/" + Hashes.hex("SHA-256", "me".getBytes(UTF_8)) + ".json",
            json(
                "{'accessToken': {'accessKeyId': 'OLD', 'secretAccessKey': 's', 'expiresAt': '2020-01-01T00:00:00Z'}, 'refreshToken': 'once', 'clientId': 'c', 'dpopKey': '%s'}"
                    .formatted(pair.privateKeyPkcs8Pem().replace("\n", "\\n"))));
    routes.put(
        "/v1/token",
        _ ->
            "{'accessToken': {'accessKeyId': 'NEW', 'secretAccessKey': 's'}, 'expiresIn': 900,"
                + " 'refreshToken': 'next'}");
    assertThat(with("[default]\nlogin_session = me")).isEqualTo("NEW");
    assertThat(cache).content().contains("next", "NEW");

    String proof = asked.getLast().header("DPoP");
    ECPublicKey key = (ECPublicKey) pair.keyPair().getPublic();
    assertThat(verified(proof, "SHA256withECDSAinP1363Format", key))
        .containsEntry("typ", "dpop+jwt")
        .containsEntry("htu", server + "/v1/token");
    assertThat(
            new BigInteger(1, Base64.getUrlDecoder().decode(part(proof, 0).get("jwk").text("x"))))
        .isEqualTo(key.getW().getAffineX());
  }
}
