package dev.loam.cli.inspect;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.model.address.ProviderSource;
import dev.loam.run.project.Project;
import dev.loam.views.json.SchemaJson;
import java.util.Set;
import java.util.TreeSet;

/** {@code loam providers schema} */
public final class SchemaCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of(
            "Print the schemas of the providers that the configuration and the state use.",
            Flags.JSON)
        .with(Flags.VARIABLES);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    arguments.require(Flags.JSON);
    Project project = context.project(arguments);
    Set<ProviderSource> sources = new TreeSet<>();
    project
        .configuration()
        .modules()
        .values()
        .forEach(module ->
            module.requirements().values().forEach(required -> sources.add(required.source())));
    sources.addAll(project.state().read().state().providers());

    SchemaJson.print(context.terminal(), sources, project.providers());
    return 0;
  }
}
