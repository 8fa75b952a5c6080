package dev.loam.cli.backends;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.cli.Sandbox;
import dev.loam.cli.TestTools;
import dev.loam.storage.remote.RemoteStore;
import dev.loam.storage.store.LockInfo;
import dev.loam.storage.store.Protection;
import dev.loam.storage.store.StateStore;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.kms.KmsClient;
import software.amazon.awssdk.services.s3.S3Client;

/** Against moto. The contract runs with a lock file; the table has tests of its own. */
class S3BackendTest extends BackendContract {
  private URI endpoint;
  private S3Client s3;
  private String more;

  S3BackendTest() {
    super("s3");
  }

  @Override
  void startServer() throws Exception {
    int port = TestTools.freePort();
    servers.emulateAws(port);
    endpoint = URI.create("http://127.0.0.1:" + port);
    var credentials =
        StaticCredentialsProvider.create(AwsBasicCredentials.create("fake", "fake-secret"));
    s3 =
        S3Client.builder()
            .endpointOverride(endpoint)
            .region(Region.US_EAST_1)
            .credentialsProvider(credentials)
            .forcePathStyle(true)
            .build();
    s3.createBucket(create -> create.bucket("states"));
    try (DynamoDbClient tables =
        DynamoDbClient.builder()
            .endpointOverride(endpoint)
            .region(Region.US_EAST_1)
            .credentialsProvider(credentials)
            .build()) {
      tables.createTable(create ->
          create
              .tableName("locks")
              .billingMode("PAY_PER_REQUEST")
              .keySchema(KeySchemaElement.builder().attributeName("LockID").keyType("HASH").build())
              .attributeDefinitions(
                  AttributeDefinition.builder()
                      .attributeName("LockID")
                      .attributeType("S")
                      .build()));
    }
    environment.putAll(
        Map.of(
            "AWS_ACCESS_KEY_ID",
            "fake",
            "AWS_SECRET_ACCESS_KEY",
            "fake-secret",
            "AWS_ENDPOINT_URL",
            endpoint.toString()));
  }

  @BeforeEach
  void useLockFile() {
    more = "use_lockfile = true";
  }

  @Override
  String settings() {
    return "bucket = \"states\"\nkey = \"team/%s\"\nregion = \"us-east-1\"\nuse_path_style = true\nendpoints = { s3 = \"%s\" }\n%s"
        .formatted(state, endpoint, more);
  }

  @Test
  void theTableLocksOutBothWays() throws Exception {
    more = "dynamodb_table = \"locks\"";
    meetThePeersLock();
    more += "\nuse_lockfile = true";
    holdTheLock();
  }

  @Test
  void keysComeFromKmsAndTagsAreSet() throws Exception {
    String key;
    try (KmsClient kms =
        KmsClient.builder()
            .endpointOverride(endpoint)
            .region(Region.US_EAST_1)
            .credentialsProvider(s3.serviceClientConfiguration().credentialsProvider())
            .build()) {
      key = kms.createKey().keyMetadata().keyId();
    }
    more +=
        """

        state_tags = { "the team" = "a+b" }
        skip_credentials_validation = true
        skip_requesting_account_id = true
        """;
    String encryption =
        """
        key_provider "aws_kms" "k" {
          kms_key_id = "%s"
          key_spec   = "AES_256"
          region     = "us-east-1"
          skip_credentials_validation = true
          skip_requesting_account_id  = true
        }
        method "aes_gcm" "m" { keys = key_provider.aws_kms.k }
        state { method = method.aes_gcm.m }
        """;
    Sandbox sandbox = encrypting(encryption.formatted(key));
    takeTurnsWithOpenTofu(sandbox);
    sandbox.loam("apply", "-auto-approve");
    assertThat(s3.getObjectAsBytes(get -> get.bucket("states").key("team/" + state)).asUtf8String())
        .contains("key_provider.aws_kms.k");
    assertThat(s3.getObjectTagging(get -> get.bucket("states").key("team/" + state)).tagSet())
        .map(tag -> tag.key() + "=" + tag.value())
        .containsExactly("the team=a+b");
    sandbox.environment.put("TF_ENCRYPTION", encryption.formatted("alias/none"));
    assertThat(failure(sandbox, "plan")).contains("Cannot get a key from AWS KMS");
  }

  @Test
  void theDigestIsKeptAndChecked() throws Exception {
    more = "dynamodb_table = \"locks\"";
    takeTurnsWithThePeer();
    Sandbox ours = ours();
    s3.putObject(
        put -> put.bucket("states").key("team/" + state),
        RequestBody.fromBytes(RemoteStore.emptyState(Protection.NONE)));
    assertThat(failure(ours, "plan")).contains("not the one last written", state + "-md5");
  }

  @Test
  void anApplyLabelsItsLastStateUntilAnotherIsStored() throws Exception {
    Sandbox ours = ours();
    ours.loam("apply", "-auto-approve");
    try (StateStore store = backend(ours).open("default")) {
      store.read();
      assertThat(store.label()).matches("[0-9a-f]{12}");
      assertThat(s3.headObject(head -> head.bucket("states").key("team/" + state)).metadata())
          .containsExactly(Map.entry("loam-run", store.label()));
      terraform(theirs(), "destroy -auto-approve", 0);
      store.read();
      assertThat(store.label()).isEmpty();
    }
  }

  @Test
  void profilesRolesAndEncryptionAreHonoured() throws Exception {
    more =
        """
        profile = "deploy"
        encrypt = true
        kms_key_id = "alias/states"
        forbidden_account_ids = ["222222222222"]
        """;
    String profiles =
        """
        [profile base]
        aws_access_key_id = fake
        aws_secret_access_key = fake
        [profile deploy]
        source_profile = base
        role_arn = arn:aws:iam::111111111111:role/a
        """;
    Sandbox ours = checkout(settings(), THINGS);
    assertThat(failure(ours, "init")).contains("profile \"deploy\" is in none");
    ours.write("../home/.aws/config", profiles).loam("init");
    ours.loam("apply", "-auto-approve");
    assertThat(s3.headObject(head -> head.bucket("states").key("team/" + state)).ssekmsKeyId())
        .isEqualTo("alias/states");

    Sandbox other =
        checkout(
            settings()
                + "\n"
                + "assume_role = { role_arn = \"arn:aws:iam::222222222222:role/b\", duration ="
                + " \"1h\", tags = { a = \"b\" } }",
            THINGS);
    assertThat(failure(other.write("../home/.aws/config", profiles), "init"))
        .contains("account 222222222222");
  }

  @Test
  void whatIsMissingIsNamed() throws IOException {
    Sandbox ours = checkout(settings().replace("\"states\"", "\"absent\""), THINGS);
    assertThat(failure(ours, "init")).contains("NoSuchBucket");
    ours.environment.remove("AWS_ACCESS_KEY_ID");
    assertThat(failure(ours, "init")).contains("No AWS credentials");
  }

  /** After ten quick calls the last could be recorded ahead, and so not be known as started. */
  @Test
  void aKilledApplyIsRecoveredFromANewCheckout() throws Exception {
    String resources =
        """
        terraform {
          required_providers {
            fake = { source = "example.test/loam/fake" }
          }
        }
        resource "terraform_data" "finished" { count = 9 }
        resource "fake_thing" "unfinished" {
          name       = "unfinished"
          fault      = "hang_after"
          depends_on = [terraform_data.finished]
        }
        """;
    Sandbox lost = checkout(settings(), resources);
    lost.loam("init");
    lost.shell(
            "loam apply -auto-approve & until [ -e cloud/unfinished-1.json ]; do kill -0 $! || exit"
                + " 9; sleep 0.05; done; kill -KILL $!; wait $!",
            "")
        .expect(137);
    lost.shell("rm -r .terraform", "").expect(0);

    Sandbox fresh = checkout(settings(), resources);
    fresh.loam("init");
    fresh.loam(
        "force-unlock",
        "-force",
        LockInfo.fromJson(
                s3.getObjectAsBytes(get -> get.bucket("states").key("team/" + state + ".tflock"))
                    .asByteArray())
            .id());
    assertThat(fresh.loam("plan").folded())
        .contains("the 9 operation(s)", "fake_thing.unfinished, started", "Plan: 1 to add");
    assertThat(terraform(theirs(), "state list", 0).out().lines()).hasSize(9);
  }

  @Test
  void eightAppliesTakeTurns() throws Exception {
    more += "\ndynamodb_table = \"locks\"";
    applyEightAtOnce();
  }

  @Test
  void onlyOneOfTwoRunsTakesOverADeadLockInATable() throws Exception {
    more += "\ndynamodb_table = \"locks\"";
    raceForADeadLock();
  }

  @Test
  void aMissingTableLeavesNoLockFile() throws IOException {
    Sandbox ours = ours();
    more += "\ndynamodb_table = \"absent\"";
    Sandbox mistaken = checkout(settings(), THINGS);
    try (StateStore store = backend(mistaken).open("default")) {
      assertThatThrownBy(() -> store.tryLock(LockInfo.create("test", "")))
          .hasMessageContaining("absent");
      assertThatThrownBy(store::close).hasMessageContaining("absent");
    }
    ours.loam("plan");
  }

  @Test
  void aRoleMayBeNamedAsOpenTofuStillAllows() throws Exception {
    more +=
"""

role_arn = "arn:aws:iam::333333333333:role/c"
assume_role_duration_seconds = 900
assume_role_tags = { a = "b" }
""";
    Sandbox sandbox = checkout(settings() + "allowed_account_ids = [\"333333333333\"]", THINGS);
    sandbox.loam("init");
    takeTurnsWithOpenTofu(sandbox);
    assertThat(
            failure(
                checkout(settings() + "assume_role = { role_arn = \"other\" }", THINGS), "init"))
        .contains("Choose either");
  }
}
