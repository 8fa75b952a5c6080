package dev.loam.cli.inspect;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.context.Tests;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.config.load.ConfigLoader;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.load.TestFiles;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.version.VersionConstraint;
import dev.loam.run.project.Project;
import dev.loam.views.text.Outline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** {@code loam providers} */
public final class ProvidersCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of(
            "Show which module needs which provider, and which the state needs.",
            Flags.TEST_DIRECTORY)
        .with(Flags.VARIABLES);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    Project project = context.project(arguments);
    Diagnostics diagnostics = project.diagnostics();
    LoadOptions options = project.loading().installed();
    Configuration configuration = ConfigLoader.loadForInstall(options, diagnostics);
    Map<String, Map<String, Configuration>> tested = new LinkedHashMap<>();
    Tests.load(context, arguments, diagnostics)
        .forEach(file ->
            tested.put(TestFiles.label(file), TestFiles.modules(options, file, diagnostics)));
    diagnostics.throwIfErrors();
    if (tested.isEmpty()) {
      NoConfiguration.refuse(context, configuration);
    }
    List<Outline> tests = new ArrayList<>();
    tested.forEach((file, runs) ->
        tests.add(
            new Outline(
                file,
                runs.entrySet().stream()
                    .map(run ->
                        outline("run." + run.getKey(), run.getValue(), ModulePath.ROOT, List.of()))
                    .toList())));
    Set<ProviderSource> inState = project.state().read().state().providers();
    context
        .terminal()
        .println(
            "\nProviders required by configuration:\n"
                + outline(".", configuration, ModulePath.ROOT, tests).draw());
    if (!inState.isEmpty()) {
      context.terminal().println("Providers required by state:\n");
      inState.forEach(source -> context.terminal().println("    provider[" + source + "]\n"));
    }
    return 0;
  }

  private static Outline outline(
      String label, Configuration configuration, ModulePath path, List<Outline> tests) {
    ModuleConfig module = configuration.module(path);
    Map<ProviderSource, VersionConstraint> required = new TreeMap<>();
    module
        .requirements()
        .values()
        .forEach(each ->
            required.merge(
                each.source(),
                VersionConstraint.parseAll(each.constraints()),
                VersionConstraint::and));
    List<Outline> children = new ArrayList<>();
    required.forEach((source, versions) ->
        children.add(Outline.leaf(("provider[" + source + "] " + versions).strip())));
    children.addAll(tests);
    module
        .calls()
        .keySet()
        .forEach(call ->
            children.add(outline("module." + call, configuration, path.child(call), List.of())));
    return new Outline(label, children);
  }
}
