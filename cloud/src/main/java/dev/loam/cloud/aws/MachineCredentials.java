package dev.loam.cloud.aws;

import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.net.NetworkException;
import dev.loam.net.ServiceSettings;
import dev.loam.net.Urls;
import dev.loam.net.http.Exchange;
import dev.loam.net.http.Http;
import dev.loam.net.http.HttpReply;
import dev.loam.net.http.Retries;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The role of the container or the instance that loam runs on. */
record MachineCredentials(AwsAccess access) {
  private static final String ROLES = "/latest/meta-data/iam/security-credentials/";

  /** The agents of ECS and EKS, which with the loopback alone may be asked without TLS. */
  private static final String AGENTS =
      "169\\.254\\.170\\.23?|fd00:ec2::23|localhost|127(\\.\\d+){3}|::1";

  AwsKeys any() throws IOException {
    if (ofContainer() instanceof AwsKeys keys) {
      return keys;
    }
    String reason = "is turned off";
    try {
      if (ofInstance() instanceof AwsKeys keys) {
        return keys;
      }
    } catch (NetworkException e) {
      reason = "has none: " + e.getMessage();
    }
    throw new DiagnosticException(
        "No AWS credentials",
        "There are none in the settings of %s, the environment or the %s, and the instance metadata service %s."
            .formatted(access.settings().subject(), access.profile(), reason));
  }

  /** Null outside a container that has a role. */
  @Nullable AwsKeys ofContainer() throws IOException {
    ServiceSettings settings = access.settings();
    String variable = "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI";
    String address = settings.variable(variable);
    if (address != null) {
      address = "http://169.254.170.2" + address;
    } else {
      variable = "AWS_CONTAINER_CREDENTIALS_FULL_URI";
      address = settings.variable(variable);
    }
    if (address == null) {
      return null;
    }
    HttpUrl url = settings.url(variable, address);
    if (!url.isHttps() && !url.host().matches(AGENTS)) {
      throw settings.invalid(
          variable + " must use HTTPS, unless it is on the loopback or the container's agent.");
    }
    String file = "AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE";
    String token =
        settings.variable(file) instanceof String path
            ? settings.secretIn(file, path)
            : settings.secret(ServiceSettings.NO_SETTING, "AWS_CONTAINER_AUTHORIZATION_TOKEN");
    Exchange request = access.transport().unsigned("GET", url);
    return AwsKeys.in(
        Transport.send(token == null ? request : request.header("Authorization", token))
            .document()
            .mapping(),
        "the answer from " + Urls.display(url));
  }

  /** Null if the instance metadata service is turned off. */
  @Nullable AwsKeys ofInstance() throws IOException {
    ServiceSettings settings = access.settings();
    if (settings.flagOr(isOn("AWS_EC2_METADATA_DISABLED"), "skip_metadata_api_check")) {
      return null;
    }
    boolean six = setting("ec2_metadata_service_endpoint_mode", "").equalsIgnoreCase("IPv6");
    String usual = six ? "http://[fd00:ec2::254]" : "http://169.254.169.254";
    HttpUrl service =
        settings.url(
            "ec2_metadata_service_endpoint",
            setting(
                "ec2_metadata_service_endpoint",
                requireNonNullElse(settings.variable("AWS_METADATA_URL"), usual)));
    // Off EC2 nothing answers, and that should not take long to find out.
    Http http =
        access.transport().http().withPatience(Duration.ofSeconds(1)).with(Retries.USUAL.times(2));
    Map<String, String> session = session(http, service);
    String role =
        http.request("GET", at(service, ROLES)).headers(session).send().requireSuccess().text();
    return AwsKeys.in(
        http.request("GET", Urls.below(at(service, ROLES), role.lines().findFirst().orElse("")))
            .headers(session)
            .send()
            .document()
            .mapping(),
        "the answer from the instance metadata service");
  }

  /** Without a session the service may still answer, as it does to a container a hop too far. */
  private Map<String, String> session(Http http, HttpUrl service) throws IOException {
    try {
      HttpReply reply =
          http.request("PUT", at(service, "/latest/api/token"))
              .header("X-Aws-Ec2-Metadata-Token-Ttl-Seconds", "300")
              .retrying(Retries.NONE)
              .send();
      return Map.of("X-Aws-Ec2-Metadata-Token", reply.requireSuccess().text());
    } catch (NetworkException e) {
      if (isOn("AWS_EC2_METADATA_V1_DISABLED")
          || access.profile().isTrue("ec2_metadata_v1_disabled")) {
        throw e;
      }
      return Map.of();
    }
  }

  private static HttpUrl at(HttpUrl service, String path) {
    return service.newBuilder().encodedPath(path).build();
  }

  private boolean isOn(String variable) {
    return "true".equalsIgnoreCase(access.settings().variable(variable));
  }

  private String setting(String name, String fallback) {
    return access
        .settings()
        .textOr(
            access.profile().has(name) ? access.profile().text(name) : fallback,
            name,
            "AWS_" + name.toUpperCase(Locale.ROOT));
  }
}
