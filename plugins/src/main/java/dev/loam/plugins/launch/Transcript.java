package dev.loam.plugins.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.values.codec.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** What a provider prints: passed to the log if that is on, and kept if it may explain a crash. */
final class Transcript {
  private static final int KEPT_LINES = 30;
  private static final int LONGEST_LINE = 400;

  private final String provider;
  private final Log log;
  private final boolean logging;
  private final Deque<String> kept = new ArrayDeque<>();
  private boolean panicked;

  Transcript(String provider, Log log) {
    this.provider = provider;
    this.log = log;
    logging = log.isEnabled(Log.Level.ERROR);
  }

  void add(String line) {
    boolean structured = line.startsWith("{\"@");
    if (!structured) {
      keep(line);
    }
    if (logging && !(structured && logStructured(line))) {
      log.write(levelOf(line), provider + ": " + log.quote(line));
    }
  }

  /**
   * The start of the trace if there was a panic, and otherwise the last lines that were not logs.
   */
  synchronized String evidence(Secrets secrets) {
    return kept.stream()
        .map(secrets::mask)
        .map(line -> line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "..." : line)
        .map(line -> "  " + line)
        .collect(Collectors.joining("\n"))
        .stripTrailing();
  }

  private synchronized void keep(String line) {
    if (!panicked && (line.startsWith("panic: ") || line.startsWith("fatal error: "))) {
      panicked = true;
      kept.clear();
    }
    if (!panicked && kept.size() == KEPT_LINES) {
      kept.removeFirst();
    }
    if (kept.size() < KEPT_LINES) {
      kept.add(line);
    }
  }

  private boolean logStructured(String line) {
    Log.Level level = Log.Level.DEBUG;
    String message = "";
    StringBuilder fields = new StringBuilder();
    try (JsonParser parser = Json.parser(line.getBytes(UTF_8))) {
      parser.nextToken();
      while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
        String name = parser.currentName();
        String text =
            parser.nextToken().isScalarValue()
                ? parser.getString()
                : new String(Json.bytes(out -> Json.copy(parser, out)), UTF_8);
        switch (name) {
          case "@level" -> level = levelOf("[" + text.toUpperCase(Locale.ROOT) + "]");
          case "@message" -> message = text;
          case "@timestamp" -> {}
          default -> fields.append(' ').append(name).append('=').append(text);
        }
      }
    } catch (JacksonException e) {
      return false;
    }
    log.write(level, provider + ": " + log.quote(message + fields));
    return true;
  }

  private static Log.Level levelOf(String line) {
    for (Log.Level level : Log.Level.values()) {
      if (line.contains("[" + level + "]")) {
        return level;
      }
    }
    return Log.Level.DEBUG;
  }
}
