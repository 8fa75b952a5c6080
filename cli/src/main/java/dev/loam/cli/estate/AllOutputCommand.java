package dev.loam.cli.estate;

import static java.util.Objects.requireNonNull;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Suggestions;
import dev.loam.model.state.OutputValue;
import dev.loam.run.estate.Estate;
import dev.loam.run.estate.StoredOutputs;
import dev.loam.run.work.EstateSite;
import dev.loam.run.work.LocalRunner;
import dev.loam.values.NameMap;
import dev.loam.views.json.RootsJson;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.value.Outputs;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** {@code loam all output} */
public final class AllOutputCommand implements Command {
  private static final Flag RAW =
      Flag.toggle(
          "raw", "Print one root's string, number or bool as it is, without quotes or a newline.");

  @Override
  public Usage usage() {
    return Usage.of(
            "Print the roots' outputs, or those with one name. What comes from another root's"
                + " sensitive output is hidden too.",
            Flags.JSON,
            RAW,
            DisplayFlags.SHOW_SENSITIVE)
        .with(EstateFlags.CHOOSING)
        .taking("[NAME]", 0, 1);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    Estate estate = EstateFlags.load(EstateFlags.quietSite(context, arguments), arguments);
    StoredOutputs stored = new StoredOutputs(estate, new LocalRunner(estate.site()));
    Map<String, NameMap<OutputValue>> outputs = new LinkedHashMap<>();
    EstateSite.each(EstateFlags.chosen(estate, arguments), stored::of)
        .forEach(each -> outputs.put(each.view().root(), each.view().after()));
    String name = arguments.operands().isEmpty() ? null : arguments.operands().getFirst();
    if (name != null) {
      Set<String> known =
          outputs.values().stream()
              .flatMap(each -> each.keySet().stream())
              .collect(Collectors.toSet());
      outputs.values().removeIf(each -> !each.containsKey(name));
      outputs.replaceAll((_, each) -> NameMap.copyOf(Map.of(name, requireNonNull(each.get(name)))));
      if (outputs.isEmpty()) {
        throw new DiagnosticException(
            "No output named \"" + name + "\"",
            "An output reaches the state when it is applied, unless it is null."
                + Suggestions.hint(name, known));
      }
    }
    Terminal terminal = context.terminal();
    if (arguments.isOn(RAW)) {
      if (name == null || outputs.size() != 1 || arguments.isOn(Flags.JSON)) {
        throw new DiagnosticException(
            "Invalid use of -raw",
            "It needs the name of an output that only one chosen root has, and does not go with"
                + " -json.");
      }
      Outputs.printRaw(terminal, name, outputs.values().iterator().next().valueAt(0).value());
    } else if (arguments.isOn(Flags.JSON)) {
      RootsJson.outputs(terminal, outputs);
    } else {
      outputs.values().removeIf(Map::isEmpty);
      outputs.forEach((root, values) -> {
        terminal.println("\n── Root " + root + " ──");
        Outputs.printAll(terminal, values);
      });
      if (outputs.isEmpty()) {
        context.notice(
            Diagnostic.warning(
                "No outputs found", "The states have none. Declare an output, and apply."));
      }
    }
    return 0;
  }
}
