package dev.loam.storage.journal;

import dev.loam.model.state.Attempt;
import dev.loam.model.state.CheckResult;
import dev.loam.model.state.Edit;
import dev.loam.model.state.OutputValue;
import dev.loam.storage.format.AttemptJson;
import dev.loam.storage.format.CheckJson;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.format.JsonReader;
import dev.loam.storage.format.ObjectJson;
import dev.loam.storage.format.StateReader;
import dev.loam.storage.format.StateWriter;
import dev.loam.values.NameMap;
import dev.loam.values.codec.Json;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** A journal's entries, each as the JSON of one line. docs/recovery.md describes them. */
public final class EntryCodec {
  public static final int VERSION = 3;

  private EntryCodec() {}

  public static byte[] encode(List<Entry> entries) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    for (Entry entry : entries) {
      lines.writeBytes(JournalLines.frame(Json.bytes(out -> write(out, entry))));
    }
    return lines.toByteArray();
  }

  private static void write(JsonGenerator out, Entry entry) {
    out.writeStartObject();
    switch (entry) {
      case Entry.Header header -> {
        out.writeNumberProperty("loam_journal", VERSION)
            .writeStringProperty("lineage", header.lineage())
            .writeStringProperty("base", header.digest())
            .writeStringProperty("run", header.run())
            .writeArrayPropertyStart("absorbed");
        header.absorbed().forEach(out::writeString);
        out.writeEndArray();
      }
      case Entry.Saving saving ->
          out.writeStringProperty(saving.last() ? "ending" : "saving", saving.digest());
      case Entry.Saved saved -> out.writeNumberProperty("saved", saved.results());
      case Entry.Attempted attempted ->
          AttemptJson.write(out.writeName("attempt"), attempted.attempt());
      case Entry.Outputs outputs -> {
        StateWriter.writeOutputs(out.writeName("outputs"), outputs.outputs());
        if (outputs.checks() != null) {
          CheckJson.write(out.writeName("checks"), outputs.checks());
        }
      }
      case Entry.Result result -> {
        out.writeArrayPropertyStart("edits");
        result.edits().forEach(edit -> ObjectJson.writeEdit(out, edit));
        out.writeEndArray();
        if (result.settled() != null) {
          out.writeStringProperty("result_of", result.settled());
        }
      }
    }
    out.writeEndObject();
  }

  /**
   * The entries whose checksums hold. A line that was torn, or never synced, is passed over: it is
   * at worst a result, whose intent then stays open. Throws a {@link FormatException} if there is
   * no header.
   */
  public static List<Entry> decode(byte[] journal) {
    ObjectJson objects = new ObjectJson();
    List<Entry> entries =
        JournalLines.intact(journal).stream()
            .map(json -> JsonReader.read(json, in -> read(in, objects)))
            .toList();
    if (entries.isEmpty() || !(entries.getFirst() instanceof Entry.Header)) {
      throw new FormatException("its first line is damaged");
    }
    return entries;
  }

  private static Entry read(JsonReader in, ObjectJson objects) {
    class Fields {
      final Map<String, String> texts = new HashMap<>();
      List<Edit> edits = List.of();
      @Nullable NameMap<OutputValue> outputs;
      @Nullable List<CheckResult> checks;
      @Nullable Attempt attempt;
      List<String> absorbed = List.of();
      int saved = -1;
    }
    Fields fields = new Fields();
    in.fields(name -> {
      switch (name) {
        case "loam_journal" -> {
          if (in.number() > VERSION) {
            throw new FormatException("it was written by a later release of loam");
          }
        }
        case "lineage", "base", "run", "saving", "ending", "result_of" ->
            fields.texts.put(name, in.text());
        case "edits" -> fields.edits = in.list(() -> objects.readEdit(in));
        case "outputs" -> fields.outputs = StateReader.readOutputs(in);
        case "checks" -> fields.checks = CheckJson.read(in);
        case "absorbed" -> fields.absorbed = in.list(in::text);
        case "saved" -> fields.saved = (int) in.number();
        // "intent" and "settles" are version 1's.
        case "attempt", "intent" -> fields.attempt = AttemptJson.read(in);
        case "settles" -> fields.texts.put("result_of", AttemptJson.read(in).id());
        default -> in.skip();
      }
    });
    if (fields.texts.get("base") instanceof String base) {
      return new Entry.Header(
          fields.texts.getOrDefault("lineage", ""),
          base,
          fields.texts.getOrDefault("run", ""),
          fields.absorbed);
    }
    if (fields.texts.get("saving") instanceof String digest) {
      return new Entry.Saving(digest, false);
    }
    if (fields.texts.get("ending") instanceof String digest) {
      return new Entry.Saving(digest, true);
    }
    if (fields.outputs != null) {
      return new Entry.Outputs(fields.outputs, fields.checks);
    }
    if (fields.saved >= 0) {
      return new Entry.Saved(fields.saved);
    }
    return fields.attempt == null
        ? new Entry.Result(fields.edits, fields.texts.get("result_of"))
        : new Entry.Attempted(fields.attempt);
  }
}
