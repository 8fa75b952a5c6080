package dev.loam.views.text;

import dev.loam.model.address.ObjectAddress;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.schema.Schemas;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.values.Marks;
import dev.loam.values.Value;
import dev.loam.views.diff.Difference;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.terminal.Text;
import dev.loam.views.value.ModuleTree;
import java.util.List;
import java.util.Map;

/** Prints state as {@code show} and {@code state show} do. */
public final class StateText {
  private StateText() {}

  /** Throws a {@link DiagnosticException} if an object does not fit its schema. */
  public static void print(Terminal terminal, State state, Schemas schemas) {
    if (state.isEmpty()) {
      terminal.println("The state file is empty. No resources are represented.");
      return;
    }
    module(
        terminal,
        ModuleTree.of(state.objects().entrySet(), entry -> entry.getKey().instance().module()),
        schemas,
        true);
    if (!state.outputs().isEmpty()) {
      terminal.print("\n\nOutputs:\n\n");
    }
    state
        .outputs()
        .forEach((name, output) -> {
          Text text = terminal.text().add(name + " = ");
          Difference.ofStoredOutput(
                  output.value().withMarks(output.sensitive() ? Marks.SENSITIVE : Marks.NONE))
              .writeValue(text, terminal.preferences().showSensitive());
          terminal.print(text.line(""));
        });
  }

  public static void printObject(
      Terminal terminal, ObjectAddress address, StoredObject object, Schemas schemas) {
    ResourceSchema schema = schemas.resource(object.provider().source(), address.name());
    Value value = object.decode(address, schema);
    String note =
        !address.isCurrent()
            ? " (deposed object " + address.deposed() + ")"
            : object.tainted() ? " (tainted)" : "";
    Text text =
        terminal
            .text()
            .line("# " + address.instance() + ":" + note)
            .add(Headings.blockHeader(address.name()));
    Difference.ofObject(value, value, schema.object(), List.of())
        .writeValue(text, terminal.preferences().showSensitive());
    terminal.print(text.line(""));
  }

  /** As in Terraform, only objects of the enclosing modules count as coming before a module. */
  private static void module(
      Terminal terminal,
      ModuleTree<Map.Entry<ObjectAddress, StoredObject>> module,
      Schemas schemas,
      boolean atStart) {
    boolean first = atStart;
    if (!first && !module.items().isEmpty()) {
      terminal.print("\n");
    }
    for (Map.Entry<ObjectAddress, StoredObject> entry : module.items()) {
      if (!first) {
        terminal.print("\n");
      }
      first = false;
      printObject(terminal, entry.getKey(), entry.getValue(), schemas);
    }
    for (var child : module.children().values()) {
      module(terminal, child, schemas, first);
    }
  }
}
