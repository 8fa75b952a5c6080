package dev.loam.cloud.aws;

import dev.loam.cloud.Renewing;
import dev.loam.cloud.Source;
import dev.loam.hcl.source.DiagnosticException;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The credentials of the chosen profile, through any roles and the profiles that they start from.
 */
record ProfileChain(AwsAccess access) {
  private static final List<String> KINDS =
      List.of(
          "source_profile", "credential_source", "credential_process", "web_identity_token_file");

  Source<AwsKeys> source() {
    return source(access.profile(), new HashSet<>());
  }

  private Source<AwsKeys> source(Profile profile, Set<String> seen) {
    boolean isSource = !seen.isEmpty();
    // A profile may be its own source, and is then taken without its role.
    boolean assumes = seen.add(profile.name()) && profile.has("role_arn");
    boolean keysWin = isSource && hasKeys(profile);
    List<String> kinds = KINDS.stream().filter(profile::has).toList();
    for (String kind : kinds) {
      if (!kind.equals("credential_process") && !profile.has("role_arn")) {
        throw invalid(profile, "has " + kind + ", and so needs role_arn");
      }
    }
    if (kinds.size() > 1 && !keysWin) {
      throw invalid(profile, "can have only one of " + String.join(" and ", kinds));
    }
    Sts sts = new Sts(access);
    Source<AwsKeys> base;
    if (assumes && profile.has("source_profile") && !keysWin) {
      String name = profile.text("source_profile");
      if (!(access.profiles().named(name) instanceof Profile parent)) {
        throw invalid(
            profile, "has the source_profile \"" + name + "\", which is in no shared file");
      }
      base = source(parent, seen);
    } else if (profile.has("web_identity_token_file") && !hasKeys(profile)) {
      String source = "web_identity_token_file of the " + profile;
      return sts.assumeWithToken(
          () -> access.settings().secretIn(source, profile.text("web_identity_token_file")),
          Role.ofWebIdentity(profile));
    } else if (own(profile) instanceof Source<AwsKeys> own) {
      base = own;
    } else if (isSource) {
      throw invalid(profile, "is a source_profile, and has no credentials of its own");
    } else {
      base = new Renewing<>(new MachineCredentials(access)::any);
    }
    if (assumes && profile.has("mfa_serial")) {
      return () -> {
        throw invalid(
            profile, "has mfa_serial, but no code is asked for. A credential_process can ask");
      };
    }
    return assumes ? sts.assume(base, Role.of(profile)) : base;
  }

  /** Null if the profile says nothing of credentials. */
  private @Nullable Source<AwsKeys> own(Profile profile) {
    if (hasKeys(profile)) {
      return () ->
          new AwsKeys(
              profile.text("aws_access_key_id"),
              profile.text("aws_secret_access_key"),
              profile.text("aws_session_token"),
              null);
    } else if (profile.has("credential_source")) {
      return new Renewing<>(() -> credentialSource(profile));
    } else if (SingleSignOn.SETTINGS.stream().anyMatch(profile::has)) {
      return new Renewing<>(new SingleSignOn(access, profile));
    } else if (profile.has("login_session")) {
      return new Renewing<>(new LoginSession(access, profile));
    } else if (profile.has("credential_process")) {
      return new Renewing<>(new CredentialProcess(access.surroundings(), profile));
    }
    return null;
  }

  private AwsKeys credentialSource(Profile profile) throws IOException {
    AwsKeys keys =
        switch (profile.text("credential_source")) {
          case "Environment" -> AwsKeys.inEnvironment(access.surroundings());
          case "EcsContainer" -> new MachineCredentials(access).ofContainer();
          case "Ec2InstanceMetadata" -> new MachineCredentials(access).ofInstance();
          default ->
              throw invalid(
                  profile,
                  "needs a credential_source of Environment, EcsContainer or Ec2InstanceMetadata");
        };
    if (keys == null) {
      throw invalid(
          profile,
          "has the credential_source " + profile.text("credential_source") + ", which has none");
    }
    return keys;
  }

  private static boolean hasKeys(Profile profile) {
    return profile.has("aws_access_key_id") && profile.has("aws_secret_access_key");
  }

  private DiagnosticException invalid(Profile profile, String problem) {
    return access.settings().invalid("The " + profile + " " + problem + ".");
  }
}
