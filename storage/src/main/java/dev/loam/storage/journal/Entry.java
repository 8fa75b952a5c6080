package dev.loam.storage.journal;

import dev.loam.model.state.Edit;
import dev.loam.model.state.Intent;
import dev.loam.model.state.OutputValue;
import dev.loam.values.NameMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of a journal. */
public sealed interface Entry {
  /** The first line. The digest is that of the stored snapshot that the edits apply to. */
  record Header(String lineage, String digest) implements Entry {}

  /** A snapshot with this digest is about to be stored. The edits apply to it just as well. */
  record Saving(String digest) implements Entry {}

  /** {@code beside} says that the address already had an object, which this one was to replace. */
  record Intended(Intent intent, boolean beside) implements Entry {}

  /** Edits that belong together, and the intent whose outcome they are, if any. */
  record Result(List<Edit> edits, @Nullable Intent settled) implements Entry {}

  record Outputs(NameMap<OutputValue> outputs) implements Entry {}
}
