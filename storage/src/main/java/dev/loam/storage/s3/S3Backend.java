package dev.loam.storage.s3;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.storage.remote.RemoteStore;
import dev.loam.storage.remote.Settings;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.BackendType;
import dev.loam.storage.store.Blobs;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.sts.StsClient;

/** The {@code s3} backend. A named workspace's state is at {@code PREFIX/NAME/KEY}. */
public final class S3Backend implements Backend {
  /** The {@code s3} backend block. */
  public static final class Kind implements BackendType {
    @Override
    public ObjectSchema schema() {
      Type names = Type.set(Type.STRING);
      return new SettingsSchema()
          .required("bucket", "key")
          .texts(
              "region",
              "access_key",
              "acl",
              "custom_ca_bundle",
              "dynamodb_endpoint",
              "dynamodb_table",
              "ec2_metadata_service_endpoint",
              "ec2_metadata_service_endpoint_mode",
              "endpoint",
              "http_proxy",
              "https_proxy",
              "iam_endpoint",
              "kms_key_id",
              "no_proxy",
              "profile",
              "retry_mode",
              "shared_credentials_file",
              "sts_endpoint",
              "sts_region",
              "workspace_key_prefix")
          .secrets("secret_key", "token", "sse_customer_key")
          .of(
              Type.BOOL,
              "encrypt",
              "force_path_style",
              "insecure",
              "skip_credentials_validation",
              "skip_metadata_api_check",
              "skip_region_validation",
              "skip_requesting_account_id",
              "skip_s3_checksum",
              "use_dualstack_endpoint",
              "use_fips_endpoint",
              "use_lockfile",
              "use_path_style")
          .of(Type.NUMBER, "max_retries")
          .of(
              names,
              "allowed_account_ids",
              "forbidden_account_ids",
              "shared_config_files",
              "shared_credentials_files")
          .nested("endpoints", new SettingsSchema().texts("dynamodb", "iam", "s3", "sso", "sts"))
          .nested(
              "assume_role",
              role()
                  .texts("external_id", "source_identity")
                  .of(Type.map(Type.STRING), "tags")
                  .of(names, "transitive_tag_keys"))
          .nested(
              "assume_role_with_web_identity",
              role().secrets("web_identity_token").texts("web_identity_token_file"))
          .build();
    }

    private static SettingsSchema role() {
      return new SettingsSchema()
          .texts("role_arn", "duration", "policy", "session_name")
          .of(Type.set(Type.STRING), "policy_arns");
    }

    @Override
    public Backend configure(Value settings, Context context) {
      return new S3Backend(new Settings("s3", settings, context));
    }
  }

  private final Settings settings;
  private final String key;
  private final String prefix;
  private final Bucket bucket;
  private final @Nullable LockTable table;

  private S3Backend(Settings settings) {
    this.settings = settings;
    key = settings.required("key");
    // Here an empty text is a value: workspaces then sit at the bucket's root.
    Value given = settings.values().attribute("workspace_key_prefix");
    String folder = given.isNull() ? "env:" : given.asString();
    if (Stream.of(key, folder)
        .anyMatch(path -> path.startsWith("/") || path.endsWith("/") || path.contains("//"))) {
      throw settings.invalid(
          "\"key\" and \"workspace_key_prefix\" must not start or end with a slash, or have two in"
              + " a row.");
    }
    prefix = folder.isEmpty() ? "" : folder + "/";
    Clients clients = new Clients(settings);
    var credentials = new Credentials(settings, clients).resolve();
    if (settings.has("allowed_account_ids") || settings.has("forbidden_account_ids")) {
      try (StsClient sts = clients.sts(credentials)) {
        checkAccount(
            Clients.call(
                "identify the AWS account", "STS", () -> sts.getCallerIdentity().account()));
      }
    }
    bucket = new Bucket(settings, clients, credentials);
    table =
        settings.has("dynamodb_table")
            ? new LockTable(
                clients.prepare(DynamoDbClient.builder(), "dynamodb", credentials).build(),
                settings.required("dynamodb_table"))
            : null;
  }

  private void checkAccount(String account) {
    List<String> allowed = settings.texts("allowed_account_ids");
    if (settings.texts("forbidden_account_ids").contains(account)
        || !(allowed.isEmpty() || allowed.contains(account))) {
      throw new DiagnosticException(
          "Wrong AWS account",
          "The credentials are for account "
              + account
              + ", which the backend's settings rule out.");
    }
  }

  @Override
  public List<String> workspaces() {
    try {
      return RemoteStore.workspaces(
          bucket.list(prefix).stream()
              .map(name -> name.substring(prefix.length()).split("/", 2))
              .filter(parts -> parts.length == 2 && parts[1].equals(key))
              .map(parts -> parts[0]));
    } catch (Blobs.Refused e) {
      // A policy for a team without workspaces need not mention their folder.
      if (prefix.equals("env:/")) {
        return List.of(DEFAULT_WORKSPACE);
      }
      throw e;
    }
  }

  @Override
  public void createWorkspace(String name) {
    bucket.create(path(name), RemoteStore.emptyState());
  }

  @Override
  public void deleteWorkspace(String name) {
    open(name).delete();
  }

  private String path(String workspace) {
    return workspace.equals(DEFAULT_WORKSPACE) ? key : prefix + workspace + "/" + key;
  }

  @Override
  public S3Store open(String workspace) {
    return new S3Store(settings, bucket, table, path(workspace));
  }
}
