package dev.loam.cloud.aws;

import static java.util.Objects.requireNonNullElse;

import dev.loam.net.ServiceSettings;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Where each service is: where the settings, the environment or the profile say, or at AWS. */
public final class Endpoints {
  /** A set of regions, with its domains for IPv4 and for both kinds of address. */
  private record Partition(String regions, String domain, String dualStack) {}

  private static final List<Partition> PARTITIONS =
      List.of(
          new Partition("cn-", "amazonaws.com.cn", "api.amazonwebservices.com.cn"),
          new Partition("eusc-", "amazonaws.eu", "api.amazonwebservices.eu"),
          new Partition("us-iso-", "c2s.ic.gov", "api.aws.ic.gov"),
          new Partition("us-isob-", "sc2s.sgov.gov", "api.aws.scloud"),
          new Partition("us-isof-", "csp.hci.ic.gov", "api.aws.hci.ic.gov"),
          new Partition("eu-isoe-", "cloud.adc-e.uk", "api.cloud-aws.adc-e.uk"),
          new Partition("", "amazonaws.com", "api.aws"));

  private final ServiceSettings settings;
  private final Profile profile;
  private final Profile services;

  Endpoints(ServiceSettings settings, Profiles profiles, Profile profile) {
    this.settings = settings;
    this.profile = profile;
    services =
        requireNonNullElse(
            profiles.section("services", profile.text("services")), new Profile("", Map.of()));
  }

  /** What the settings or the environment give. */
  public static @Nullable String given(ServiceSettings settings, Service service) {
    return given(settings, service, "AWS_ENDPOINT_URL");
  }

  private static @Nullable String given(ServiceSettings settings, Service service, String forAll) {
    ServiceSettings endpoints = settings.nested("endpoints");
    return endpoints.has(service.id())
        ? endpoints.text(service.id())
        : settings.text(
            service == Service.S3 ? "endpoint" : service.id() + "_endpoint",
            "AWS_ENDPOINT_URL_" + service,
            "AWS_" + service + "_ENDPOINT",
            forAll);
  }

  /** Null if the service is at AWS. */
  @Nullable HttpUrl own(Service service) {
    boolean ignores = isOn("ignore_configured_endpoint_urls");
    String text = ignores ? given(settings, service, "") : given(settings, service);
    String source = "endpoints." + service.id();
    if (text == null && !ignores) {
      String inner = service.id() + ".endpoint_url";
      text = services.has(inner) ? services.text(inner) : profile.text("endpoint_url");
      source = "endpoint_url";
    }
    return text == null || text.isEmpty()
        ? null
        : settings.url(source, text.contains("://") ? text : "https://" + text);
  }

  HttpUrl of(Service service, String region) {
    if (own(service) instanceof HttpUrl own) {
      return own;
    }
    boolean government = region.startsWith("us-gov-");
    if (service == Service.SIGNIN) {
      return at(
          region
              + ".signin."
              + (government
                  ? "amazonaws-us-gov.com"
                  : region.startsWith("cn-") ? "amazonaws.cn" : "aws.amazon.com"));
    }
    // There the usual endpoints of all but KMS meet FIPS themselves.
    boolean usual = government && service != Service.KMS && !isDualStack();
    return at(
        "%s%s.%s.%s"
            .formatted(
                service.host(),
                usual ? "" : fips(),
                region,
                isDualStack() ? partition(region).dualStack : partition(region).domain));
  }

  /** One of S3's, whose hosts mark dual stack in a way of their own. */
  HttpUrl ofS3(String start, String region) {
    return at(
        start
            + fips()
            + (isDualStack() ? ".dualstack." : ".")
            + region
            + "."
            + partition(region).domain);
  }

  /** An S3 Express zone's. */
  HttpUrl ofZone(String zone, String region) {
    return at(
        "s3express"
            + fips()
            + "-"
            + zone
            + (isDualStack() ? ".dualstack." : ".")
            + region
            + "."
            + partition(region).domain);
  }

  private HttpUrl at(String host) {
    if (!host.matches("[\\w-]+(\\.[\\w-]+)+")) {
      throw settings.invalid("A region must be a name such as us-east-1.");
    }
    return settings.url("region", "https://" + host);
  }

  private static Partition partition(String region) {
    return PARTITIONS.stream()
        .filter(partition -> region.startsWith(partition.regions))
        .findFirst()
        .orElseThrow();
  }

  private String fips() {
    return isOn("use_fips_endpoint") ? "-fips" : "";
  }

  private boolean isDualStack() {
    return isOn("use_dualstack_endpoint");
  }

  private boolean isOn(String name) {
    return settings.flagOr(profile.isTrue(name), name, "AWS_" + name.toUpperCase(Locale.ROOT));
  }
}
