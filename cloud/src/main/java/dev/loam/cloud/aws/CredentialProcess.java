package dev.loam.cloud.aws;

import dev.loam.cloud.Source;
import dev.loam.model.process.Program;
import dev.loam.net.Document;
import dev.loam.net.Surroundings;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A profile's command that prints credentials. It may ask the user, as for a one-time code. */
record CredentialProcess(Surroundings surroundings, Profile profile) implements Source<AwsKeys> {
  private static final Duration LIMIT = Duration.ofMinutes(1);

  @Override
  public AwsKeys get() throws IOException {
    String name = "credential_process of the " + profile;
    var outcome =
        Program.of(
                List.of("/bin/sh", "-c", profile.text("credential_process")),
                surroundings.workingDirectory(),
                surroundings.environment())
            .talkingTo(surroundings.user())
            .within(LIMIT)
            .run(surroundings.stopsPrograms());
    if (outcome.failure() != null) {
      throw new IOException(name + " " + outcome.failure());
    }
    String what = "the output of " + name;
    Map<String, String> members = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    members.putAll(Document.parse(outcome.output().array(), what).mapping());
    if (!"1".equals(members.get("Version"))) {
      throw new IOException(what + " needs a Version of 1");
    }
    return AwsKeys.in(members, what);
  }
}
