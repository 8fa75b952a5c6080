package dev.loam.engine.eval;

import dev.loam.engine.object.Parts;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Range;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of an action, as a plan keeps them and as errors point at them. */
public final class ActionArguments {
  private ActionArguments() {}

  public static Value planned(Subject action, Value config) {
    ObjectSchema schema = action.schema().object();
    List<ValuePath> writeOnly = schema.writeOnlyPaths(config);
    return schema.markSensitive(
        Parts.withoutWriteOnly(schema, config.unmarkedDeep()),
        Parts.sensitivePaths(config).stream()
            .filter(path -> !Parts.within(path, writeOnly))
            .toList());
  }

  /** As in Terraform, each is put at the entry that triggers the action, if one does. */
  public static List<Diagnostic> place(
      List<Diagnostic> found, Subject action, @Nullable Range entry) {
    return action.place(
        found.stream()
            .map(each -> entry == null || each.range() != null ? each : each.withRange(entry))
            .toList());
  }
}
