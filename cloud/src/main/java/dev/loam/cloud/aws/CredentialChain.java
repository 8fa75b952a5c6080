package dev.loam.cloud.aws;

import dev.loam.cloud.Source;
import dev.loam.net.ServiceSettings;
import java.util.Map;

/** Chooses among the settings, the environment and the profile, in Terraform's order. */
record CredentialChain(AwsAccess access) {
  Source<AwsKeys> source() {
    ServiceSettings settings = access.settings();
    Source<AwsKeys> base = base(new ProfileChain(access).source());
    return settings.has("assume_role")
        ? new Sts(access).assume(base, Role.of(settings.nested("assume_role")))
        : base;
  }

  private Source<AwsKeys> base(Source<AwsKeys> profile) {
    ServiceSettings settings = access.settings();
    if (settings.has("access_key") || settings.has("secret_key") || settings.has("token")) {
      AwsKeys keys =
          new AwsKeys(
              settings.required("access_key"),
              settings.required("secret_key"),
              settings.textOr("", "token"),
              null);
      return () -> keys;
    }
    ServiceSettings web = settings.nested("assume_role_with_web_identity");
    if (settings.has("assume_role_with_web_identity")) {
      return webIdentity(web);
    }
    // A profile in the settings wins over the environment, and one in AWS_PROFILE does not.
    if (settings.has("profile")) {
      return profile;
    }
    if (AwsKeys.inEnvironment(access.surroundings()) instanceof AwsKeys keys) {
      return () -> keys;
    }
    return settings.variable("AWS_WEB_IDENTITY_TOKEN_FILE") == null ? profile : webIdentity(web);
  }

  private Source<AwsKeys> webIdentity(ServiceSettings role) {
    Map<String, String> fields = Role.ofWebIdentity(role);
    if (role.secret("web_identity_token") instanceof String token) {
      return new Sts(access).assumeWithToken(() -> token, fields);
    }
    String source = role.source("web_identity_token_file", "AWS_WEB_IDENTITY_TOKEN_FILE");
    String path =
        Profiles.expand(
            role, role.required("web_identity_token_file", "AWS_WEB_IDENTITY_TOKEN_FILE"));
    return new Sts(access).assumeWithToken(() -> role.secretIn(source, path), fields);
  }
}
