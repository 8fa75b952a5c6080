package dev.loam.run.project;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.load.ConfigFiles;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.load.ModuleFinder;
import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.Variable;
import dev.loam.config.variables.RawVariable;
import dev.loam.functions.BuiltinFunctions;
import dev.loam.functions.FunctionContext;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Expression;
import dev.loam.install.lock.LockFile;
import dev.loam.install.module.InstalledModules;
import dev.loam.model.address.ProviderSource;
import dev.loam.storage.format.SavedPlan;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How a project's files are to be read: with which registry, dialect and early values. */
public final class Loading {
  private final RootContext context;
  private final Project project;
  private final String rootDirectory;
  private @Nullable String registry;

  Loading(RootContext context, Project project, String rootDirectory) {
    this.context = context;
    this.project = project;
    this.rootDirectory = rootDirectory;
  }

  /** The host that a short provider name stands for. */
  public String defaultRegistry() {
    return registry != null ? registry : project.lock().defaultRegistry();
  }

  /** Where nothing is locked yet, the state's providers decide the default registry. */
  public void followRegistryOf(Set<ProviderSource> inState) {
    registry = project.lock().providers().isEmpty() ? LockFile.defaultRegistry(inState) : null;
  }

  /** The one that the user chose, if any. */
  public @Nullable Dialect dialect() {
    return switch (requireNonNullElse(context.variable("LOAM_DIALECT"), "")
        .strip()
        .toLowerCase(Locale.ROOT)) {
      case "" -> null;
      case "terraform" -> Dialect.TERRAFORM;
      case "opentofu" -> Dialect.OPENTOFU;
      default ->
          throw new DiagnosticException(
              "Invalid LOAM_DIALECT", "It must be terraform or opentofu, or not be set.");
    };
  }

  /** For the files on disk, with the modules that {@code init} installed. */
  public LoadOptions installed() {
    return with(new InstalledModules(context.workingDirectory(), context.dataDirectory()));
  }

  /** For the files on disk. */
  public LoadOptions with(ModuleFinder modules) {
    return new LoadOptions(
        ConfigFiles.onDisk(context.workingDirectory()),
        rootDirectory,
        modules,
        defaultRegistry(),
        dialect(),
        early(project.variables().raw(), project.variables()::askFor));
  }

  /** For the files as they were when the plan was saved. */
  LoadOptions of(SavedPlan saved) {
    Range nowhere = new Range(new SourceFile("the saved plan", ""), 0, 0);
    Map<String, RawVariable> constants =
        saved
            .plan()
            .variables()
            .mapValues(
                (_, value) -> new RawVariable.Written(new Expression.Literal(value, nowhere)));
    return new LoadOptions(
        ConfigFiles.of(saved.files()),
        rootDirectory,
        (path, _, _, _) -> saved.moduleDirectories().get(path.toString()),
        saved.defaultRegistry(),
        saved.dialect(),
        early(constants, _ -> null));
  }

  LoadOptions.Early early(
      Map<String, RawVariable> variables, Function<Variable, @Nullable RawVariable> ask) {
    return new LoadOptions.Early(
        variables,
        BuiltinFunctions.table(
            new FunctionContext(
                context.workingDirectory(),
                context.homeDirectory(),
                true,
                null,
                FunctionTable.EMPTY)),
        () -> Workspaces.selected(context),
        context.originalDirectory(),
        ask);
  }
}
