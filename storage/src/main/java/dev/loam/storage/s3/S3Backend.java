package dev.loam.storage.s3;

import dev.loam.cloud.aws.Aws;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.net.ServiceSettings;
import dev.loam.storage.remote.RemoteStore;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.BackendType;
import dev.loam.storage.store.Blobs;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code s3} backend. A named workspace's state is at {@code PREFIX/NAME/KEY}. */
public final class S3Backend implements Backend {
  /** The {@code s3} backend block. */
  public static final class Kind implements BackendType {
    @Override
    public ObjectSchema schema() {
      return TopLevelRole.addTo(AwsSettings.access())
          .required("bucket", "key")
          .texts(
              "acl",
              "dynamodb_endpoint",
              "dynamodb_table",
              "endpoint",
              "iam_endpoint",
              "kms_key_id",
              "shared_credentials_file",
              "sts_endpoint",
              "workspace_key_prefix")
          .secrets("sse_customer_key")
          .of(Type.map(Type.STRING), "state_tags", "lock_tags")
          .of(
              Type.BOOL,
              "encrypt",
              "force_path_style",
              "skip_region_validation",
              "skip_s3_checksum",
              "use_lockfile",
              "use_path_style")
          .nested("endpoints", new SettingsSchema().texts("dynamodb", "iam", "s3", "sso", "sts"))
          .build();
    }

    @Override
    public List<String> additions() {
      return Stream.concat(Stream.of("state_tags", "lock_tags"), TopLevelRole.SETTINGS.stream())
          .toList();
    }

    @Override
    public Backend configure(Value settings, Context context) {
      return new S3Backend(
          context, TopLevelRole.nest(context.settings("the s3 backend", settings)));
    }
  }

  private final BackendType.Context context;
  private final ServiceSettings settings;
  private final String key;
  private final String prefix;
  private final StateBucket bucket;
  private final @Nullable LockTable table;

  private S3Backend(BackendType.Context context, ServiceSettings settings) {
    this.context = context;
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
    Aws aws = AwsSettings.signIn(settings);
    bucket = new StateBucket(settings, aws);
    table =
        settings.text("dynamodb_table") instanceof String name ? new LockTable(aws, name) : null;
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
    bucket.create(
        path(name), RemoteStore.emptyState(context.protection()), settings.mapping("state_tags"));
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
    return new S3Store(context, settings, bucket, table, path(workspace));
  }
}
