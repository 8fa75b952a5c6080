package dev.loam.storage.s3;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.storage.remote.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.InstanceProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleCredentialsProvider;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleWithWebIdentityCredentialsProvider;
import software.amazon.awssdk.services.sts.model.AssumeRoleRequest;
import software.amazon.awssdk.services.sts.model.AssumeRoleWithWebIdentityRequest;
import software.amazon.awssdk.services.sts.model.PolicyDescriptorType;
import software.amazon.awssdk.services.sts.model.Tag;

/**
 * The standard chain of AWS credentials. It is spelt out because the SDK's own reads the process's
 * environment, and assumes roles without the backend's endpoints and proxies.
 */
record Credentials(Settings settings, Clients clients) {
  private static final String SESSION = "loam";
  private static final int LONGEST_CHAIN = 10;

  AwsCredentialsProvider resolve() {
    AwsCredentialsProvider provider =
        Clients.call("find AWS credentials", "For " + settings.subject(), this::base);
    if (settings.has("assume_role")) {
      Settings role = settings.nested("assume_role");
      AssumeRoleRequest.Builder request =
          AssumeRoleRequest.builder()
              .roleArn(role.required("role_arn"))
              .roleSessionName(role.textOr(SESSION, "session_name"))
              .durationSeconds(seconds(role))
              .externalId(role.text("external_id"))
              .sourceIdentity(role.text("source_identity"))
              .policy(role.text("policy"))
              .policyArns(policies(role));
      if (role.has("tags")) {
        request.tags(
            role.mapping("tags").entrySet().stream()
                .map(tag -> Tag.builder().key(tag.getKey()).value(tag.getValue()).build())
                .toList());
      }
      if (role.has("transitive_tag_keys")) {
        request.transitiveTagKeys(role.texts("transitive_tag_keys"));
      }
      provider = assume(provider, request);
    }
    // Failing here keeps a refused role from passing for a refused journal.
    settings
        .context()
        .secrets()
        .add(
            Clients.call(
                    "get AWS credentials",
                    "For " + settings.subject(),
                    provider::resolveCredentials)
                .secretAccessKey());
    if (settings.has("allowed_account_ids") || settings.has("forbidden_account_ids")) {
      checkAccount(provider);
    }
    return provider;
  }

  private void checkAccount(AwsCredentialsProvider provider) {
    try (StsClient sts = clients.sts(provider)) {
      String account =
          Clients.call("identify the AWS account", "STS", () -> sts.getCallerIdentity().account());
      List<String> allowed = settings.texts("allowed_account_ids");
      if (settings.texts("forbidden_account_ids").contains(account)
          || !(allowed.isEmpty() || allowed.contains(account))) {
        throw new DiagnosticException(
            "Wrong AWS account",
            "The credentials are for account "
                + account
                + ", which the settings of "
                + settings.subject()
                + " rule out.");
      }
    }
  }

  private AwsCredentialsProvider base() {
    Settings web = settings.nested("assume_role_with_web_identity");
    if (settings.has("assume_role_with_web_identity")) {
      return webIdentity(web);
    }
    if (settings.has("access_key") || settings.has("secret_key")) {
      return fixed(
          settings.required("access_key"),
          settings.required("secret_key"),
          settings.secret("token"));
    }
    String key = settings.variable("AWS_ACCESS_KEY_ID", "AWS_ACCESS_KEY");
    String secret = settings.variable("AWS_SECRET_ACCESS_KEY", "AWS_SECRET_KEY");
    if (!settings.has("profile") && key != null && secret != null) {
      return fixed(key, secret, settings.secret("token", "AWS_SESSION_TOKEN"));
    }
    if (!settings.has("profile") && settings.variable("AWS_WEB_IDENTITY_TOKEN_FILE") != null) {
      return webIdentity(web);
    }
    AwsCredentialsProvider profile = fromProfile(clients.profileName(), 0);
    return profile == null ? fromMachine() : profile;
  }

  private static AwsCredentialsProvider fixed(String key, String secret, @Nullable String token) {
    return StaticCredentialsProvider.create(
        token == null
            ? AwsBasicCredentials.create(key, secret)
            : AwsSessionCredentials.create(key, secret, token));
  }

  /** Null if the profile says nothing about credentials. */
  private @Nullable AwsCredentialsProvider fromProfile(String name, int depth) {
    Map<String, String> keys =
        clients.profiles().profile(name).map(Profile::properties).orElse(null);
    if (keys == null && name.equals("default")) {
      return null;
    }
    if (keys == null || depth > LONGEST_CHAIN) {
      throw settings.invalid(
          "The AWS profile \""
              + name
              + (keys == null ? "\" is in none of the shared files." : "\" is its own source."));
    }
    String source = keys.get("source_profile");
    if (source != null && keys.containsKey("role_arn")) {
      AwsCredentialsProvider parent =
          source.equals(name)
              ? fixed(
                  keys.getOrDefault("aws_access_key_id", ""),
                  keys.getOrDefault("aws_secret_access_key", ""),
                  keys.get("aws_session_token"))
              : fromProfile(source, depth + 1);
      if (parent == null || keys.containsKey("mfa_serial")) {
        throw settings.invalid(
            "The AWS profile \""
                + name
                + "\" needs a source profile with credentials, and no MFA code.");
      }
      String duration = keys.get("duration_seconds");
      return assume(
          parent,
          AssumeRoleRequest.builder()
              .roleArn(keys.get("role_arn"))
              .roleSessionName(keys.getOrDefault("role_session_name", SESSION))
              .externalId(keys.get("external_id"))
              .durationSeconds(duration == null ? null : Integer.valueOf(duration)));
    }
    return Stream.of(
                "aws_access_key_id",
                "role_arn",
                "credential_process",
                "sso_account_id",
                "login_session")
            .anyMatch(keys::containsKey)
        ? ProfileCredentialsProvider.builder()
            .profileFile(clients.profiles())
            .profileName(name)
            .build()
        : null;
  }

  private AwsCredentialsProvider fromMachine() {
    if (settings.variable(
            "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI", "AWS_CONTAINER_CREDENTIALS_FULL_URI")
        != null) {
      return ContainerCredentialsProvider.builder().build();
    }
    if (settings.flag("skip_metadata_api_check", "AWS_EC2_METADATA_DISABLED")) {
      throw new DiagnosticException(
          "No AWS credentials",
          "There are none in the settings of "
              + settings.subject()
              + ", the environment or the shared files, and the"
              + " instance metadata service is turned off.");
    }
    boolean six =
        "IPv6"
            .equalsIgnoreCase(
                settings.text(
                    "ec2_metadata_service_endpoint_mode",
                    "AWS_EC2_METADATA_SERVICE_ENDPOINT_MODE"));
    String endpoint =
        settings.text(
            "ec2_metadata_service_endpoint",
            "AWS_EC2_METADATA_SERVICE_ENDPOINT",
            "AWS_METADATA_URL");
    return InstanceProfileCredentialsProvider.builder()
        .endpoint(endpoint == null && six ? "http://[fd00:ec2::254]" : endpoint)
        .build();
  }

  private AwsCredentialsProvider assume(
      AwsCredentialsProvider source, AssumeRoleRequest.Builder request) {
    return StsAssumeRoleCredentialsProvider.builder()
        .stsClient(clients.sts(source))
        .refreshRequest(request.build())
        .build();
  }

  /** The token is read at each renewal, since whoever issues it replaces the file. */
  private AwsCredentialsProvider webIdentity(Settings role) {
    return StsAssumeRoleWithWebIdentityCredentialsProvider.builder()
        .stsClient(clients.sts(AnonymousCredentialsProvider.create()))
        .refreshRequest(() ->
            AssumeRoleWithWebIdentityRequest.builder()
                .roleArn(role.required("role_arn", "AWS_ROLE_ARN"))
                .roleSessionName(role.textOr(SESSION, "session_name", "AWS_ROLE_SESSION_NAME"))
                .durationSeconds(seconds(role))
                .policy(role.text("policy"))
                .policyArns(policies(role))
                .webIdentityToken(
                    role.has("web_identity_token")
                        ? role.secret("web_identity_token")
                        : role.secretIn(
                            "web_identity_token_file",
                            role.required(
                                "web_identity_token_file", "AWS_WEB_IDENTITY_TOKEN_FILE")))
                .build())
        .build();
  }

  private static @Nullable List<PolicyDescriptorType> policies(Settings role) {
    return role.has("policy_arns")
        ? role.texts("policy_arns").stream()
            .map(arn -> PolicyDescriptorType.builder().arn(arn).build())
            .toList()
        : null;
  }

  private static @Nullable Integer seconds(Settings role) {
    String text = role.text("duration");
    if (text == null) {
      return null;
    }
    if (!text.matches("(\\d{1,2}h)?(\\d{1,3}m)?(\\d{1,5}s)?")) {
      throw role.invalid(
          "A role's \"duration\" must be whole hours, minutes and seconds, such as \"1h30m\".");
    }
    return (int) Duration.parse("PT" + text).toSeconds();
  }
}
