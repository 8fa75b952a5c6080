package dev.loam.storage.journal;

import dev.loam.model.state.Edit;
import dev.loam.model.state.Intent;
import dev.loam.model.state.OutputValue;
import dev.loam.model.state.State;
import dev.loam.values.NameMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One line of a journal. */
public sealed interface Entry {
  /**
   * The first line.
   *
   * @param digest of the stored snapshot that the edits apply to
   * @param run tells two copies of one journal from two journals
   */
  record Header(String lineage, String digest, String run) implements Entry {}

  /**
   * A snapshot with this digest is about to be stored. The last one of a run holds every edit, and
   * to an earlier one they apply just as well as to the header's.
   */
  record Saving(String digest, boolean last) implements Entry {}

  /** {@code beside} says that the address already had an object, which this one was to replace. */
  record Intended(Intent intent, boolean beside) implements Entry {
    /** The record as it stands once the state is this, or nothing if its object has turned up. */
    public Optional<Intended> given(State state) {
      boolean occupied = state.objects().containsKey(intent.address());
      return occupied && !beside ? Optional.empty() : Optional.of(new Intended(intent, occupied));
    }
  }

  /** Edits that belong together, and the intent whose outcome they are, if any. */
  record Result(List<Edit> edits, @Nullable Intent settled) implements Entry {}

  record Outputs(NameMap<OutputValue> outputs) implements Entry {}
}
