package dev.loam.cloud.aws;

import dev.loam.net.ServiceSettings;
import dev.loam.net.Surroundings;

/** All that is known of AWS before there are credentials. */
record AwsAccess(
    ServiceSettings settings,
    String region,
    Profiles profiles,
    Profile profile,
    Endpoints endpoints,
    Transport transport) {
  static AwsAccess of(ServiceSettings settings) {
    String region = settings.required("region", "AWS_REGION", "AWS_DEFAULT_REGION").strip();
    if (region.isEmpty()) {
      throw settings.invalid("\"region\" is blank.");
    }
    Profiles profiles = new Profiles(settings);
    Profile profile = profiles.chosen();
    return new AwsAccess(
        settings,
        region,
        profiles,
        profile,
        new Endpoints(settings, profiles, profile),
        new Transport(settings, profile));
  }

  Surroundings surroundings() {
    return settings.surroundings();
  }
}
