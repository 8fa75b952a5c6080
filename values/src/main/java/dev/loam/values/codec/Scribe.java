package dev.loam.values.codec;

import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes one document after another. Setting up a writer takes longer than a small document. */
final class Scribe {
  /** One that has written more would keep that much memory. */
  private static final int LARGEST_KEPT = 16 * 1024;

  private static final Deque<Scribe> IDLE = new ArrayDeque<>();

  private final StringWriter text = new StringWriter();
  private final JsonGenerator generator = Json.generator(text);

  private Scribe() {}

  static byte[] write(Consumer<JsonGenerator> action) {
    Scribe scribe = idle() instanceof Scribe known ? known : new Scribe();
    action.accept(scribe.generator);
    scribe.generator.flush();
    String written = scribe.text.toString();
    if (written.length() <= LARGEST_KEPT && scribe.generator.streamWriteContext().inRoot()) {
      scribe.text.getBuffer().setLength(0);
      rest(scribe);
    }
    return written.getBytes(StandardCharsets.UTF_8);
  }

  private static synchronized @Nullable Scribe idle() {
    return IDLE.poll();
  }

  private static synchronized void rest(Scribe scribe) {
    IDLE.push(scribe);
  }
}
