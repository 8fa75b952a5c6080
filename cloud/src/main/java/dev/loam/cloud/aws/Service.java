package dev.loam.cloud.aws;

import java.util.Locale;

/** The services that loam calls. */
public enum Service {
  S3("s3"),
  DYNAMODB("dynamodb"),
  KMS("kms"),
  STS("sts"),
  SSO("portal.sso"),
  SSO_OIDC("oidc"),
  SIGNIN("signin");

  private final String host;

  Service(String host) {
    this.host = host;
  }

  /** How its usual host starts. */
  String host() {
    return host;
  }

  /** Its name in settings, profiles and signatures. */
  String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
