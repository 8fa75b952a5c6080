package dev.loam.install.lock;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.format.Literals;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.FileErrors;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Content;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.version.Version;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.Values;
import dev.loam.values.convert.Conversions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The provider versions that {@code .terraform.lock.hcl} selects. */
public record LockFile(SortedMap<ProviderSource, Selection> providers) {
  public static final String NAME = ".terraform.lock.hcl";
  public static final LockFile EMPTY = new LockFile(Collections.emptySortedMap());

  /** {@code constraints} is empty where the configuration has none. */
  public record Selection(Version version, String constraints, SortedSet<String> hashes) {
    public Selection withHashes(Set<String> more) {
      SortedSet<String> all = new TreeSet<>(hashes);
      all.addAll(more);
      return new Selection(version, constraints, all);
    }

    /** Adds the hashes of an earlier selection, if that was of the same version. */
    public Selection keeping(@Nullable Selection earlier) {
      return earlier != null && earlier.version.equals(version) ? withHashes(earlier.hashes) : this;
    }
  }

  /** Empty if the folder has none. */
  public static LockFile read(Path workingDirectory) {
    Path path = workingDirectory.resolve(NAME);
    if (!Files.exists(path)) {
      return EMPTY;
    }
    Diagnostics diagnostics = new Diagnostics();
    try {
      SourceFile file = SourceFile.read(NAME, path, diagnostics);
      diagnostics.throwIfErrors();
      return parse(requireNonNull(file));
    } catch (IOException e) {
      throw new DiagnosticException("Cannot read " + NAME, FileErrors.reason(e) + ".");
    }
  }

  public static LockFile parse(SourceFile file) {
    Diagnostics diagnostics = new Diagnostics();
    SortedMap<ProviderSource, Selection> providers = new TreeMap<>();
    for (Block block :
        Hcl.parseFile(file, diagnostics)
            .content(
                BodySchema.builder().block("provider", "source").block("module", "path").build(),
                diagnostics)
            .blocks("provider")) {
      Content content =
          block
              .body()
              .content(
                  BodySchema.builder()
                      .required("version")
                      .optional("constraints", "hashes")
                      .build(),
                  diagnostics);
      diagnostics.throwIfErrors();
      try {
        Value constraints = constant(content, "constraints", Type.STRING, diagnostics);
        Selection selection =
            new Selection(
                Version.parse(text(constant(content, "version", Type.STRING, diagnostics))),
                text(constraints),
                Values.children(constant(content, "hashes", Type.list(Type.STRING), diagnostics))
                    .stream()
                    .map(LockFile::text)
                    .collect(Collectors.toCollection(TreeSet::new)));
        if (providers.put(
                ProviderSource.parse(block.labels().getFirst(), ProviderSource.TERRAFORM_REGISTRY),
                selection)
            != null) {
          diagnostics.error(
              "Provider locked twice",
              "Keep one of its blocks. A merge of two branches often leaves both.",
              block.header());
        }
      } catch (DiagnosticException e) {
        e.diagnostics().forEach(failure -> diagnostics.add(failure.withRange(block.header())));
      } catch (ValueException e) {
        diagnostics.error(
            "Invalid lock file entry",
            "An argument has the wrong type: " + e.getMessage() + ".",
            block.header());
      }
    }
    diagnostics.throwIfErrors();
    return new LockFile(Collections.unmodifiableSortedMap(providers));
  }

  private static Value constant(Content content, String name, Type type, Diagnostics diagnostics) {
    return content.expression(name) instanceof Expression expression
        ? Conversions.convert(Evaluator.evaluate(expression, Scope.CONSTANT, diagnostics), type)
        : Value.NULL;
  }

  private static String text(Value value) {
    return value instanceof StringValue(String text) ? text : "";
  }

  /** The host that a short provider name stands for in a folder that uses these providers. */
  public static String defaultRegistry(Collection<ProviderSource> used) {
    List<String> hosts = used.stream().map(ProviderSource::host).toList();
    return hosts.contains(ProviderSource.OPENTOFU_REGISTRY)
            && !hosts.contains(ProviderSource.TERRAFORM_REGISTRY)
        ? ProviderSource.OPENTOFU_REGISTRY
        : ProviderSource.TERRAFORM_REGISTRY;
  }

  public String defaultRegistry() {
    return defaultRegistry(providers.keySet());
  }

  /** Constraints are only a note for people, so they are not compared. */
  public boolean selectsSameAs(LockFile other) {
    return providers.size() == other.providers.size()
        && providers.entrySet().stream()
            .allMatch(entry ->
                other.providers.get(entry.getKey()) instanceof Selection theirs
                    && theirs.version.equals(entry.getValue().version)
                    && theirs.hashes.equals(entry.getValue().hashes));
  }

  public String text() {
    return "# The provider versions and checksums that \"loam init\" selected.\n"
        + "# Commit this file. \"loam init -upgrade\" selects again.\n"
        + blocks();
  }

  /** The blocks of the file, without its heading comment. */
  public String blocks() {
    StringBuilder text = new StringBuilder();
    providers.forEach((source, selection) -> {
      text.append("\nprovider ").append(Literals.quote(source.toString())).append(" {\n");
      text.append(selection.constraints().isEmpty() ? "  version = " : "  version     = ")
          .append(Literals.quote(selection.version().toString()))
          .append('\n');
      if (!selection.constraints().isEmpty()) {
        text.append("  constraints = ")
            .append(Literals.quote(selection.constraints()))
            .append('\n');
      }
      if (!selection.hashes().isEmpty()) {
        text.append(
            selection.hashes().stream()
                .map(hash -> "    " + Literals.quote(hash) + ",\n")
                .collect(Collectors.joining("", "  hashes = [\n", "  ]\n")));
      }
      text.append("}\n");
    });
    return text.toString();
  }
}
