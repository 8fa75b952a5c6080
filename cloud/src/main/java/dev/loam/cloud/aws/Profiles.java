package dev.loam.cloud.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.net.ServiceSettings;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The profiles of all the shared files. Credentials files win, and so does a later file. */
final class Profiles {
  private static final Pattern VARIABLE = Pattern.compile("\\$(?:\\{(\\w+)}|(\\w+))");

  private record File(String name, Map<String, Map<String, String>> sections) {}

  private final ServiceSettings settings;
  private final List<File> configurations;
  private final List<File> credentials;

  Profiles(ServiceSettings settings) {
    this.settings = settings;
    configurations =
        read(
            "shared_config_files",
            settings.variable("AWS_SHARED_CONFIG_FILE") instanceof String file
                ? expand(settings, file)
                : requireNonNullElse(settings.variable("AWS_CONFIG_FILE"), "~/.aws/config"));
    credentials =
        read(
            "shared_credentials_files",
            expand(
                settings,
                requireNonNullElse(
                    settings.variable("AWS_SHARED_CREDENTIALS_FILE"),
                    settings.textOr("~/.aws/credentials", "shared_credentials_file"))));
  }

  /** Puts in the values of the variables that a path names. */
  static String expand(ServiceSettings settings, String path) {
    return VARIABLE
        .matcher(path)
        .replaceAll(found ->
            Matcher.quoteReplacement(
                requireNonNullElse(
                    settings.variable(found.group(found.group(1) == null ? 2 : 1)), "")));
  }

  /** A file that cannot be read counts as absent, as it does for Terraform. */
  private List<File> read(String setting, String usual) {
    return (settings.texts(setting).isEmpty()
            ? Stream.of(usual)
            : settings.texts(setting).stream().map(path -> expand(settings, path)))
        .filter(path ->
            Files.isReadable(settings.path(path)) && !Files.isDirectory(settings.path(path)))
        .map(path ->
            new File(path, SharedFile.parse(new String(settings.file(setting, path), UTF_8))))
        .toList();
  }

  /** The one that the settings or the environment choose. */
  Profile chosen() {
    String name = settings.textOr("default", "profile", "AWS_PROFILE", "AWS_DEFAULT_PROFILE");
    Profile profile = named(name);
    if (profile == null && settings.text("profile", "AWS_PROFILE") != null) {
      throw settings.invalid(
          "The AWS profile \"%s\" is in none of the shared files. It was chosen by %s."
              .formatted(name, settings.source("profile", "AWS_PROFILE")));
    }
    return profile == null ? new Profile(name, Map.of()) : profile;
  }

  @Nullable Profile named(String name) {
    boolean bare =
        name.equals("default")
            && configurations.stream()
                .noneMatch(file -> file.sections.containsKey("profile default"));
    return merge(name, bare ? name : "profile " + name, name);
  }

  /** A section of another kind, such as {@code sso-session}. */
  @Nullable Profile section(String kind, String name) {
    return merge(name, kind + " " + name, kind + " " + name);
  }

  private @Nullable Profile merge(String name, String inConfiguration, String inCredentials) {
    List<Map<String, String>> parts = new ArrayList<>();
    configurations.forEach(file -> add(parts, file, inConfiguration));
    credentials.forEach(file -> add(parts, file, inCredentials));
    Map<String, String> merged = new HashMap<>();
    parts.forEach(merged::putAll);
    return parts.isEmpty() ? null : new Profile(name, merged);
  }

  private void add(List<Map<String, String>> parts, File file, String heading) {
    if (file.sections.get(heading) instanceof Map<String, String> part) {
      if (part.containsKey("aws_access_key_id") != part.containsKey("aws_secret_access_key")) {
        throw settings.invalid(
            "In %s, [%s] has only one of aws_access_key_id and aws_secret_access_key."
                .formatted(file.name, heading));
      }
      parts.add(part);
    }
  }
}
