package dev.loam.config.blocks;

import dev.loam.config.tree.CheckBlock;
import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.Import;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceMode;
import dev.loam.values.NameMap;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a folder's files say, whichever module blocks call it.
 *
 * @param content the module as if it were the root, and without its calls and provider blocks
 * @param sound whether it was read without an error
 */
public record WrittenModule(
    ModuleConfig content, List<WrittenCall> calls, List<WrittenProvider> providers, boolean sound) {
  /**
   * Reads the files in the order given, then the override files, and then the query files. The
   * dialect decides what {@code required_version} must allow.
   */
  public static WrittenModule read(
      String directory,
      List<SourceFile> files,
      List<SourceFile> overrides,
      List<SourceFile> queries,
      String defaultRegistry,
      Dialect dialect,
      Diagnostics reported) {
    Diagnostics syntax = new Diagnostics();
    Diagnostics diagnostics = new Diagnostics();
    Requirements requirements = new Requirements(defaultRegistry, diagnostics);
    TerraformBlocks terraform = new TerraformBlocks(requirements, diagnostics);
    Declarations declarations = new Declarations(terraform, diagnostics);
    files.forEach(file -> declarations.addFile(Hcl.parseFile(file, syntax), false));
    overrides.forEach(file -> declarations.addFile(Hcl.parseFile(file, syntax), true));
    queries.forEach(file -> declarations.addQueryFile(Hcl.parseFile(file, syntax)));

    List<WrittenProvider> providers =
        declarations.named("provider").stream()
            .map(each -> ProviderBlocks.read(each, requirements, diagnostics))
            .toList();
    ResourceBlocks resources = new ResourceBlocks(requirements, diagnostics);
    declarations.named("resource").forEach(each -> resources.add(each, ResourceMode.MANAGED, null));
    declarations.named("data").forEach(each -> resources.add(each, ResourceMode.DATA, null));
    declarations
        .named("ephemeral")
        .forEach(each -> resources.add(each, ResourceMode.EPHEMERAL, null));
    declarations
        .named("action")
        .forEach(each -> resources.addWithConfig(each, ResourceMode.ACTION));
    declarations.named("list").forEach(each -> resources.addWithConfig(each, ResourceMode.LIST));
    NameMap<CheckBlock> checks =
        byName(declarations.named("check"), each -> resources.check(each, declarations));
    List<WrittenCall> calls =
        declarations.named("module").stream()
            .map(each -> WrittenCall.read(each, requirements, diagnostics))
            .toList();
    List<Import> imports =
        ImportBlocks.read(
            declarations.unnamed("import"),
            requirements,
            resources.resources().keySet(),
            diagnostics);
    ModuleConfig content =
        new ModuleConfig(
            ModulePath.ROOT,
            directory,
            byName(declarations.named("variable"), each -> VariableBlocks.read(each, diagnostics)),
            declarations.locals(),
            byName(declarations.named("output"), each -> OutputBlocks.read(each, diagnostics)),
            resources.resources(),
            NameMap.of(),
            List.of(),
            requirements.finish(),
            terraform.providerMeta(),
            checks,
            declarations.unnamed("moved").stream()
                .flatMap(each -> Stream.ofNullable(RefactoringBlocks.moved(each, diagnostics)))
                .toList(),
            declarations.unnamed("removed").stream()
                .flatMap(each -> Stream.ofNullable(RefactoringBlocks.removed(each, diagnostics)))
                .toList(),
            imports,
            terraform.backend(),
            terraform.encryption());

    Diagnostics unmet = new Diagnostics();
    terraform.checkVersion(dialect, unmet);
    // What a broken file or a newer language leaves unread would only give misleading errors.
    Diagnostics first = unmet.hasErrors() ? unmet : syntax.hasErrors() ? syntax : diagnostics;
    reported.addAll(inSourceOrder(first.list()));
    return new WrittenModule(content, calls, providers, !first.hasErrors());
  }

  private static <T> NameMap<T> byName(
      List<Declaration> declarations, Function<Declaration, T> reader) {
    NameMap.Builder<T> read = NameMap.builder();
    declarations.forEach(declaration -> read.put(declaration.name(), reader.apply(declaration)));
    return read.build();
  }

  private static List<Diagnostic> inSourceOrder(List<Diagnostic> diagnostics) {
    if (diagnostics.isEmpty()) {
      return diagnostics;
    }
    Comparator<Range> order =
        Comparator.comparing((Range range) -> range.file().name()).thenComparingInt(Range::start);
    return diagnostics.stream()
        .sorted(Comparator.comparing(each -> Objects.requireNonNull(each.range()), order))
        .toList();
  }
}
