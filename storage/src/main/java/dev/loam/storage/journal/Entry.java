package dev.loam.storage.journal;

import dev.loam.model.state.Attempt;
import dev.loam.model.state.CheckResult;
import dev.loam.model.state.Edit;
import dev.loam.model.state.OutputValue;
import dev.loam.values.NameMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of a journal. */
public sealed interface Entry {
  /**
   * The first line.
   *
   * @param digest of the stored snapshot that the edits apply to
   * @param run names the journal that a folder holds; empty if only the store has this one
   * @param absorbed the runs whose journals this one takes the place of
   */
  record Header(String lineage, String digest, String run, List<String> absorbed)
      implements Entry {}

  /**
   * A snapshot with this digest is about to be stored. The last one of a run holds every edit, and
   * to an earlier one they apply just as well as to the header's.
   */
  record Saving(String digest, boolean last) implements Entry {}

  /** A snapshot with this many of the results was stored, so the state answers for those. */
  record Saved(int results) implements Entry {}

  /** Opens an attempt, or says that it has got further. */
  record Attempted(Attempt attempt) implements Entry {}

  /** Edits that belong together, and the id of the attempt that this settles, if any. */
  record Result(List<Edit> edits, @Nullable String settled) implements Entry {}

  record Outputs(NameMap<OutputValue> outputs, @Nullable List<CheckResult> checks)
      implements Entry {}
}
