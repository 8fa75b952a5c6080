package dev.loam.model.run;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.state.Intent;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;

/** The warning about creates that were started and have no result. */
public final class UnfinishedCreates {
  private UnfinishedCreates() {}

  /** Names every create among the intents, however many there are. Empty if there is none. */
  public static List<Diagnostic> warning(List<Intent> intents) {
    List<Intent> creates =
        intents.stream()
            .filter(intent -> intent.kind() == Intent.Kind.CREATE)
            .sorted(Comparator.comparing(Intent::address))
            .toList();
    if (creates.isEmpty()) {
      return List.of();
    }
    boolean one = creates.size() == 1;
    StringBuilder detail =
        new StringBuilder("An earlier run asked a provider to create ")
            .append(
                one
                    ? "this object and never learned the result. It"
                    : "these objects and never learned the results. Each")
            .append(
                " may exist although the state does not hold it, so applying could create it"
                    + " twice.\n");
    for (Intent create : creates) {
      detail
          .append("\n  ")
          .append(create.address().instance())
          .append(", started ")
          .append(create.started().truncatedTo(ChronoUnit.SECONDS));
    }
    detail.append("\n\nIf an object exists, adopt it with its id:\n");
    for (Intent create : creates) {
      detail
          .append("\n  import {\n    to = ")
          .append(create.address().instance())
          .append("\n    id = \"ID\"\n  }\n");
    }
    detail.append("\nIf it does not, apply to create it, or drop the record:\n");
    for (Intent create : creates) {
      detail
          .append("\n  loam state dismiss ")
          .append(Shell.quote(create.address().instance().toString()));
    }
    return List.of(
        Diagnostic.warning(
            one
                ? "An unfinished create may have left an object"
                : creates.size() + " unfinished creates may have left objects",
            detail.toString()));
  }
}
