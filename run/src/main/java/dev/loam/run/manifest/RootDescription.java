package dev.loam.run.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One root of an estate: a folder, with what makes it one state's configuration. Plain data.
 *
 * @param folder from the estate's folder
 * @param ownData whether it has a data folder of its own, since the folder's serves others
 * @param workspace absent for the one that is selected in the folder
 * @param backend the backend's type, for a folder without a backend block
 * @param backendConfig as for {@code -backend-config}
 * @param variables those that the manifest sets to constants
 * @param linked those that it takes from other roots
 * @param scope the manifest's {@code each} and {@code local}, if a linked variable may need them
 * @param after the roots that it waits for without reading them
 * @param asStored the roots that it reads without waiting for them
 * @param pool the workers that may run it, if it names any
 * @param line where the manifest lists it, or 0
 */
public record RootDescription(
    String name,
    String folder,
    boolean ownData,
    @Nullable String workspace,
    @Nullable String backend,
    List<String> backendConfig,
    List<String> varFiles,
    NameMap<String> environment,
    NameMap<Value> variables,
    List<LinkedVariable> linked,
    NameMap<Value> scope,
    NameMap<Integer> after,
    List<String> asStored,
    @Nullable String pool,
    int line) {

  /** A folder as it is, with nothing added. */
  public static RootDescription of(String folder) {
    return new RootDescription(
        folder,
        folder,
        false,
        null,
        null,
        List.of(),
        List.of(),
        NameMap.of(),
        NameMap.of(),
        List.of(),
        NameMap.of(),
        NameMap.of(),
        List.of(),
        null,
        0);
  }

  RootDescription withOwnData() {
    return new RootDescription(
        name,
        folder,
        true,
        workspace,
        backend,
        backendConfig,
        varFiles,
        environment,
        variables,
        linked,
        scope,
        after,
        asStored,
        pool,
        line);
  }

  /** Throws unless a pool of workers may have this name. */
  public static String requirePool(String name) {
    if (!name.matches("[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")) {
      throw new DiagnosticException(
          "Invalid name for a pool",
          "It has up to 64 letters, digits, dots, dashes and underscores, and starts with a letter"
              + " or a digit.");
    }
    return name;
  }

  /** Where it keeps its data within the folder's, if it has {@code ownData}. */
  public String ownDataFolder() {
    // Names may differ only in case or punctuation, which a folder's name cannot show.
    return "roots/"
        + name.replaceAll("[^A-Za-z0-9]+", "-").replaceFirst("^(.{60}).*", "$1")
        + UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString().substring(0, 8);
  }

  static String name(String label, @Nullable String key) {
    return key == null ? label : label + "[" + Literals.quote(key) + "]";
  }

  /** A name for a file, by which a reader of the estate's folder finds it. */
  public String file(String name) {
    return Path.of(folder).resolve(name).normalize().toString();
  }

  /** The same place, in a file that is named from the estate's folder. */
  public @Nullable Range locate(@Nullable Range range) {
    return range == null
            || range.file().name().startsWith("<")
            || range.file().name().equals(EstateManifest.NAME)
        ? range
        : new Range(
            new SourceFile(file(range.file().name()), range.file().text()),
            range.start(),
            range.end());
  }

  /** The same messages, with files and commands as they are from the estate's folder. */
  public List<Diagnostic> locate(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .map(each ->
            each.withRange(locate(each.range())).reworded(text -> RootAdvice.reword(this, text)))
        .toList();
  }

  /** For a diagnostic that would not otherwise tell which root it is about. */
  public Diagnostic naming(Diagnostic diagnostic) {
    Diagnostic named =
        Diagnostic.error(
            diagnostic.summary(),
            "In the root " + name + ": " + diagnostic.detail(),
            diagnostic.range());
    return diagnostic.isError() ? named : named.asWarning();
  }
}
