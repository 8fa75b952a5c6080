package dev.loam.differential.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.differential.history.HistoryStep;
import dev.loam.differential.run.Runner.Extent;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The peer's outcomes, kept on disk, so that running a seed again costs only loam's half. */
public record PeerAnswers(Runner peer, String version, Path folder) {
  public StepOutcome get(HistoryStep step, String state, Extent extent) {
    String question = List.of(version, step.files(), step.flags(), state, extent).toString();
    Path file = folder.resolve(UUID.nameUUIDFromBytes(question.getBytes(UTF_8)) + ".json.gz");
    try {
      if (Files.exists(file)) {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
          return LibraryJson.MAPPER.readValue(in, StepOutcome.class);
        }
      }
      StepOutcome outcome = peer.run(step, state, extent);
      Path draft = Files.createTempFile(Files.createDirectories(folder), "draft", "");
      try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(draft))) {
        out.write(LibraryJson.MAPPER.writeValueAsBytes(outcome));
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      return outcome;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
