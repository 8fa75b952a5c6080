package dev.loam.storage.format;

import dev.loam.model.Bytes;
import dev.loam.model.state.Attempt;
import dev.loam.model.state.Snapshot;
import dev.loam.values.NameMap;
import java.util.List;

/**
 * A run's final state, which its store refused. It is a state file with one more member, which the
 * peers ignore.
 *
 * @param run empty for any other state file
 * @param open the ids of the attempts that the run left unsettled
 */
public record RescuedState(Snapshot snapshot, String run, List<String> open) {
  private static final String MEMBER = "loam_rescue_1";

  /** Whether it holds the result of this attempt, which a journal may never have got. */
  public boolean settles(Attempt attempt) {
    return attempt.id().startsWith(run + "-") && !open.contains(attempt.id());
  }

  public byte[] write() {
    return StateWriter.write(
        snapshot,
        out -> {
          out.writeObjectPropertyStart(MEMBER).writeStringProperty("run", run);
          ObjectJson.writeTexts(out, "open", open);
          out.writeEndObject();
        });
  }

  public static RescuedState read(byte[] bytes) {
    Snapshot snapshot = StateReader.read(bytes);
    Bytes member = JsonReader.read(bytes, in -> in.map(in::raw)).getOrDefault(MEMBER, Bytes.EMPTY);
    if (member.isEmpty()) {
      return new RescuedState(snapshot, "", List.of());
    }
    NameMap<Bytes> fields = JsonReader.read(member.array(), in -> in.map(in::raw));
    return new RescuedState(
        snapshot,
        JsonReader.read(
            FormatException.required(fields.get("run"), "run").array(), JsonReader::text),
        JsonReader.read(
            FormatException.required(fields.get("open"), "open").array(), in -> in.list(in::text)));
  }
}
