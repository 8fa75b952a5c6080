package dev.loam.storage.s3;

import dev.loam.cloud.aws.Aws;
import dev.loam.net.ServiceSettings;
import dev.loam.storage.remote.Remote;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.values.Type;
import java.io.IOException;

/** The settings that say how to reach AWS, and as whom. */
public final class AwsSettings {
  private AwsSettings() {}

  public static SettingsSchema access() {
    Type names = Type.set(Type.STRING);
    return new SettingsSchema()
        .texts(
            "region",
            "access_key",
            "custom_ca_bundle",
            "ec2_metadata_service_endpoint",
            "ec2_metadata_service_endpoint_mode",
            "http_proxy",
            "https_proxy",
            "no_proxy",
            "profile",
            "retry_mode",
            "sts_region")
        .secrets("secret_key", "token")
        .of(
            Type.BOOL,
            "insecure",
            "skip_credentials_validation",
            "skip_metadata_api_check",
            "skip_requesting_account_id",
            "use_dualstack_endpoint",
            "use_fips_endpoint")
        .of(Type.NUMBER, "max_retries")
        .of(
            names,
            "allowed_account_ids",
            "forbidden_account_ids",
            "shared_config_files",
            "shared_credentials_files")
        .nested(
            "assume_role",
            role()
                .texts("external_id", "source_identity")
                .of(Type.map(Type.STRING), "tags")
                .of(names, "transitive_tag_keys"))
        .nested(
            "assume_role_with_web_identity",
            role().secrets("web_identity_token").texts("web_identity_token_file"));
  }

  /** Failing here keeps a refused role from passing for a refused journal. */
  public static Aws signIn(ServiceSettings settings) {
    Aws aws = new Aws(settings);
    try {
      aws.signIn();
    } catch (IOException e) {
      throw Remote.failure("get AWS credentials", e, false);
    }
    return aws;
  }

  private static SettingsSchema role() {
    return new SettingsSchema()
        .texts("role_arn", "duration", "policy", "session_name")
        .of(Type.set(Type.STRING), "policy_arns");
  }
}
