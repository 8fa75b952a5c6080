package dev.loam.install.module;

import static java.util.Objects.requireNonNullElse;

import dev.loam.install.site.Draft;
import dev.loam.install.site.Site;
import dev.loam.model.process.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Clones with the user's own git, so that its credentials and settings apply. */
final class Git {
  private Git() {}

  /**
   * Every word from the source stands after {@code --}, or is checked not to look like an option.
   */
  static void clone(Site site, ModuleSource.Remote source, Draft draft) throws IOException {
    String ref = source.parameter("ref");
    String depth = source.parameter("depth");
    if (ref.startsWith("-") || source.url().matches("[^/]*//([^/]*@)?-.*")) {
      throw new IOException("in a git source, neither the host nor ref may start with a dash");
    }
    if (source.url().matches("ssh://[^/\\[]*:\\d*[^\\d/@][^/@]*(/.*)?")) {
      throw new IOException(
          "in an ssh:// URL only a port may follow the colon. Put a slash there, or leave out"
              + " ssh://");
    }
    List<String> shallow =
        depth.matches("0*[1-9]\\d{0,8}") ? List.of("--depth=" + depth) : List.of();
    Map<String, String> environment = environment(site, source.parameter("sshkey"), draft);
    List<String> clone = new ArrayList<>(List.of("clone", "--quiet"));
    clone.addAll(shallow);
    if (!shallow.isEmpty() && !ref.isEmpty()) {
      clone.add("--branch=" + ref);
    }
    String folder = draft.path().toString();
    clone.addAll(List.of("--", address(source), folder));
    git(site, environment, clone);
    if (shallow.isEmpty() && !ref.isEmpty()) {
      git(site, environment, List.of("-C", folder, "checkout", "--quiet", ref, "--"));
    }
    if (Files.exists(draft.path().resolve(".gitmodules"))) {
      git(
          site,
          environment,
          Stream.concat(
                  Stream.of("-C", folder, "submodule", "update", "--init", "--recursive"),
                  shallow.stream())
              .toList());
    }
  }

  /** A URL is tidied. Any other form goes to git as it was written. */
  private static String address(ModuleSource.Remote source) {
    String query = source.without("ref", "depth", "sshkey", "archive").query();
    Matcher url = Pattern.compile("([^:/]+://)([^/]*)(.*)").matcher(source.url());
    return (url.matches()
            ? url.group(1).toLowerCase(Locale.ROOT)
                + url.group(2)
                + Shorthands.escape(url.group(3), "[^!-~]")
            : source.url())
        + (query.isEmpty() ? "" : "?" + query);
  }

  private static void git(Site site, Map<String, String> environment, List<String> arguments)
      throws IOException {
    List<String> command = Stream.concat(Stream.of("git"), arguments.stream()).toList();
    site.run(Program.of(command, site.workingDirectory(), environment), new byte[0]);
  }

  private static Map<String, String> environment(Site site, String key, Draft draft)
      throws IOException {
    Map<String, String> environment = new HashMap<>(site.environment());
    // Inside a git hook these name the user's own repository.
    List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE").forEach(environment::remove);
    if (!key.isEmpty()) {
      Path file = draft.temporary("key");
      try {
        Files.write(file, Base64.getDecoder().decode(key.replace(' ', '+')));
      } catch (IllegalArgumentException e) {
        throw new IOException("the sshkey argument is not in Base64", e);
      }
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
      environment.put("LOAM_SSH_KEY", file.toString());
      environment.put(
          "GIT_SSH_COMMAND",
          requireNonNullElse(site.variable("GIT_SSH_COMMAND"), "ssh") + " -i \"$LOAM_SSH_KEY\"");
    }
    return environment;
  }
}
