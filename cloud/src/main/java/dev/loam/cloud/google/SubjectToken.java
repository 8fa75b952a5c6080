package dev.loam.cloud.google;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.process.Program;
import dev.loam.net.Document;
import dev.loam.net.ServiceSettings;
import dev.loam.net.Surroundings;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What another issuer says of the caller, from where a {@code credential_source} points. */
record SubjectToken(CredentialsFile file) {
  private static final String EXECUTABLES = "GOOGLE_EXTERNAL_ACCOUNT_ALLOW_EXECUTABLES";

  String get() throws IOException {
    ServiceSettings settings = file.settings();
    Document source = file.json().get("credential_source");
    String token;
    if (source.text("environment_id").equals("aws1")) {
      token = new AwsProof(file, source).get();
    } else if (!source.text("file").isEmpty()) {
      token = formatted(source, settings.secretIn("credential_source.file", source.text("file")));
    } else if (!source.text("url").isEmpty()) {
      token =
          formatted(
              source,
              file.http()
                  .request("GET", settings.url("credential_source.url", source.text("url")))
                  .headers(source.get("headers").mapping())
                  .send()
                  .requireSuccess()
                  .text());
    } else if (!source.get("executable").text("command").isBlank()) {
      token = ofProgram(source.get("executable"));
    } else {
      throw file.invalid("Its \"credential_source\" must be a file, a URL, a program or AWS");
    }
    if (token.isEmpty()) {
      throw new IOException("the credential_source of " + file + " gives no token");
    }
    settings.surroundings().secrets().add(token);
    return token;
  }

  private static String formatted(Document source, String text) throws IOException {
    Document format = source.get("format");
    return format.text("type").equals("json")
        ? Document.parse(text.getBytes(UTF_8), "what the credential_source gives")
            .text(format.text("subject_token_field_name"))
        : text;
  }

  private String ofProgram(Document program) throws IOException {
    Surroundings surroundings = file.settings().surroundings();
    String cache = program.text("output_file");
    if (!cache.isEmpty() && Files.isRegularFile(surroundings.path(cache))) {
      byte[] json = file.settings().file("output_file", cache);
      if (json.length > 0
          && Document.parse(json, cache) instanceof Document cached
          && cached.isTrue("success")
          && cached.text("expiration_time").matches("\\d{1,18}")
          && Long.parseLong(cached.text("expiration_time")) > Instant.now().getEpochSecond()) {
        return cached.text("id_token") + cached.text("saml_response");
      }
    }
    if (!"1".equals(surroundings.variable(EXECUTABLES))) {
      throw file.settings()
          .invalid(file + " runs a program. Allow that with " + EXECUTABLES + "=1.");
    }
    Map<String, String> environment = new HashMap<>(surroundings.environment());
    Map.of(
            "AUDIENCE", file.required("audience"),
            "TOKEN_TYPE", file.required("subject_token_type"),
            "INTERACTIVE", "0",
            "OUTPUT_FILE", cache,
            "IMPERSONATED_EMAIL",
                file.json()
                    .text("service_account_impersonation_url")
                    .replaceAll(".*/|:generateAccessToken", ""))
        .forEach((name, value) ->
            environment.compute(
                "GOOGLE_EXTERNAL_ACCOUNT_" + name, (_, _) -> value.isEmpty() ? null : value));
    String limit = program.text("timeout_millis");
    Program command =
        Program.of(
                List.of(program.text("command").strip().split("\\s+")),
                surroundings.workingDirectory(),
                environment)
            .within(Duration.ofMillis(limit.matches("\\d{1,9}") ? Long.parseLong(limit) : 30_000));
    Document answer =
        Document.parse(
            command.run(surroundings.stopsPrograms()).orThrow(), "the output of " + command);
    if (!answer.isTrue("success")) {
      throw new IOException(command + " has no token: " + answer.text("message"));
    }
    return answer.text("id_token") + answer.text("saml_response");
  }
}
