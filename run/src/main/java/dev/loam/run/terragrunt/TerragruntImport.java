package dev.loam.run.terragrunt;

import dev.loam.hcl.format.Formatter;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.install.site.FailureWords;
import dev.loam.model.process.Program;
import dev.loam.net.Document;
import dev.loam.run.manifest.EstateManifest;
import dev.loam.run.project.RootContext;
import dev.loam.run.work.EstateSite;
import dev.loam.values.NameMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes the manifest for the units that {@code terragrunt} finds, from what it renders of them.
 */
public final class TerragruntImport {
  /** {@code losses} has a line for each thing that was not carried over. */
  public record Imported(String manifest, int units, int roots, List<String> losses) {}

  private static final int AT_ONCE = 4;

  private final RootContext context;
  private final Semaphore turns = new Semaphore(AT_ONCE);

  public TerragruntImport(RootContext context) {
    this.context = context;
  }

  public Imported run() {
    List<Document> found;
    try {
      found =
          terragrunt(context.workingDirectory(), "find", "--json", "--include").items().stream()
              .filter(each -> each.text("type").equals("unit"))
              .toList();
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot run terragrunt",
          FailureWords.sentence(e) + " The import needs Terragrunt 1.0 or later on your PATH.");
    }
    // An older estate keeps what its units include in a file of the same name as theirs.
    Set<Path> included =
        found.stream().flatMap(each -> includes(each).stream()).collect(Collectors.toSet());
    List<TerragruntUnit> units =
        EstateSite.each(
                found.stream()
                    .filter(each ->
                        !included.contains(
                            context.resolve(each.text("path")).resolve("terragrunt.hcl")))
                    .toList(),
                this::unit)
            .stream()
            .sorted(Comparator.comparing(TerragruntUnit::name, NameMap.ORDER))
            .toList();
    if (units.isEmpty()) {
      throw new DiagnosticException(
          "No Terragrunt units",
          "Terragrunt finds no terragrunt.hcl in " + context.workingDirectory() + " or below it.");
    }
    Set<String> usable =
        units.stream()
            .filter(TerragruntUnit::isUsable)
            .map(TerragruntUnit::name)
            .collect(Collectors.toCollection(HashSet::new));
    for (boolean dropped = true; dropped; ) {
      dropped = false;
      for (TerragruntUnit unit : units) {
        if (usable.contains(unit.name())
            && unit.reads().stream().filter(name -> !usable.contains(name)).findFirst().orElse(null)
                instanceof String missing) {
          unit.giveUp("it reads " + missing + ", which is not in this manifest");
          dropped |= usable.remove(unit.name());
        }
      }
    }
    String text =
        units.stream()
            .map(unit -> unit.block(usable))
            .collect(
                Collectors.joining(
                    "\n",
                    "# The roots of this estate, from \"loam all import-terragrunt\".\n\n",
                    ""));
    return new Imported(
        Formatter.format(new SourceFile(EstateManifest.NAME, text), new Diagnostics()),
        units.size(),
        usable.size(),
        units.stream()
            .flatMap(unit -> unit.losses().stream().map(loss -> unit.name() + ": " + loss))
            .toList());
  }

  private List<Path> includes(Document unit) {
    return unit.get("include").mapping().values().stream().map(context::resolve).toList();
  }

  private TerragruntUnit unit(Document found) {
    TerragruntUnit unit = new TerragruntUnit(context, found.text("path"));
    turns.acquireUninterruptibly();
    try {
      unit.read(terragrunt(context.resolve(unit.name()), "render", "--json"), includes(found));
    } catch (IOException e) {
      unit.giveUp("\"terragrunt render\" fails in it");
      context.notice(Diagnostic.warning("Cannot render " + unit.name(), FailureWords.sentence(e)));
    } catch (DiagnosticException e) {
      unit.giveUp("loam cannot read it: " + e.diagnostics().getFirst().summary());
    } finally {
      turns.release();
    }
    return unit;
  }

  private Document terragrunt(Path folder, String... words) throws IOException {
    List<String> command =
        Stream.of(
                Stream.of("terragrunt"),
                Stream.of(words),
                Stream.of("--non-interactive", "--no-color"))
            .flatMap(each -> each)
            .toList();
    return Document.parse(
        Program.of(command, folder, context.environment()).run(context.cancellation()).orThrow(),
        "what terragrunt printed");
  }
}
