package dev.loam.cloud.aws;

import dev.loam.net.Settings;
import dev.loam.net.Surroundings;

/** All that is known of AWS before there are credentials. */
record Access(
    Settings settings,
    String region,
    Profiles profiles,
    Profile profile,
    Endpoints endpoints,
    Transport transport) {
  static Access of(Settings settings) {
    String region = settings.required("region", "AWS_REGION", "AWS_DEFAULT_REGION").strip();
    if (region.isEmpty()) {
      throw settings.invalid("\"region\" is blank.");
    }
    Profiles profiles = new Profiles(settings);
    Profile profile = profiles.chosen();
    return new Access(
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
