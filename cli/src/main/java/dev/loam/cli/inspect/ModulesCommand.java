package dev.loam.cli.inspect;

import static java.util.Objects.requireNonNull;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.config.tree.Configuration;
import dev.loam.install.module.Manifest;
import dev.loam.model.address.ModulePath;
import dev.loam.values.codec.Json;
import dev.loam.views.text.Outline;
import java.util.List;
import java.util.Map;

/** {@code loam modules} */
public final class ModulesCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of(
            "List the modules that the configuration calls, with their sources and installed"
                + " versions.",
            Flags.JSON)
        .with(Flags.VARIABLES)
        .accepting(DisplayFlags.DIAGNOSTICS);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    Configuration configuration =
        NoConfiguration.refuse(context, context.project(arguments).configuration());
    Map<String, Manifest.Entry> installed = Manifest.read(context.dataDirectory());
    if (arguments.isOn(Flags.JSON)) {
      context
          .terminal()
          .raw(
              Json.bytes(json -> {
                json.writeStartObject()
                    .writeStringProperty("format_version", "1.0")
                    .writeArrayPropertyStart("modules");
                configuration.modules().keySet().stream()
                    .filter(path -> !path.isRoot())
                    .forEach(path -> {
                      Manifest.Entry entry = requireNonNull(installed.get(Manifest.key(path)));
                      json.writeStartObject()
                          .writeStringProperty("key", path.calls().getLast())
                          .writeStringProperty("source", entry.source())
                          .writeStringProperty("version", entry.version())
                          .writeEndObject();
                    });
                json.writeEndArray().writeEndObject().writeRaw('\n');
              }));
    } else if (configuration.root().calls().isEmpty()) {
      context.terminal().println("No modules found in configuration.");
    } else {
      context
          .terminal()
          .println(
              "\nModules declared by configuration:\n"
                  + new Outline(".", calls(configuration, ModulePath.ROOT, installed)).draw());
    }
    return 0;
  }

  private static List<Outline> calls(
      Configuration configuration, ModulePath path, Map<String, Manifest.Entry> installed) {
    return configuration.module(path).calls().values().stream()
        .map(call -> {
          Manifest.Entry entry =
              requireNonNull(installed.get(Manifest.key(path.child(call.name()))));
          String version =
              (entry.version().isEmpty() ? "" : " " + entry.version())
                  + (call.version() == null || call.version().equals(entry.version())
                      ? ""
                      : " (" + call.version() + ")");
          return new Outline(
              "\"" + call.name() + "\"[" + entry.source() + "]" + version,
              calls(configuration, path.child(call.name()), installed));
        })
        .toList();
  }
}
