package dev.loam.cli.context;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.FileErrors;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.storage.disk.RealDisk;
import dev.loam.values.codec.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The logs that the {@code TF_LOG} variables ask for. */
final class Logs implements AutoCloseable {
  private final Host host;
  private final Secrets secrets;
  private @Nullable OutputStream file;
  private boolean tried;

  Logs(Host host, Secrets secrets) {
    this.host = host;
    this.secrets = secrets;
  }

  /** The log whose level {@code variable} sets, or else {@code TF_LOG}. */
  Log open(String variable) {
    String setting =
        requireNonNullElse(
                host.variable(variable), requireNonNullElse(host.variable("TF_LOG"), "off"))
            .toUpperCase(Locale.ROOT);
    boolean off = setting.equals("OFF");
    Log.Level least =
        Arrays.stream(Log.Level.values())
            .filter(level -> level.name().equals(setting))
            .findFirst()
            .orElse(Log.Level.TRACE);
    OutputStream sink = off ? OutputStream.nullOutputStream() : sink();
    return new Log() {
      @Override
      public boolean isEnabled(Level level) {
        return !off && level.compareTo(least) >= 0;
      }

      @Override
      public String quote(String text) {
        return secrets.mask(text);
      }

      @Override
      public void write(Level level, String message) {
        if (isEnabled(level)) {
          Logs.this.write(sink, level, secrets.maskCredentials(message), setting.equals("JSON"));
        }
      }
    };
  }

  private OutputStream sink() {
    if (!tried && host.variable("TF_LOG_PATH") instanceof String path) {
      tried = true;
      try {
        file =
            Channels.newOutputStream(
                Files.newByteChannel(
                    host.directory().resolve(path),
                    Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND),
                    RealDisk.ownerOnly()));
      } catch (IOException e) {
        write(
            host.err(),
            Log.Level.WARN,
            "logging here, since TF_LOG_PATH is " + path + " and " + FileErrors.reason(e),
            false);
      }
    }
    return requireNonNullElse(file, host.err());
  }

  private synchronized void write(
      OutputStream sink, Log.Level level, String message, boolean json) {
    String time = Instant.now().truncatedTo(ChronoUnit.MILLIS).toString();
    String line =
        json
            ? new String(
                Json.bytes(out ->
                    out.writeStartObject()
                        .writeStringProperty("@level", level.name().toLowerCase(Locale.ROOT))
                        .writeStringProperty("@message", message)
                        .writeStringProperty("@timestamp", time)
                        .writeEndObject()),
                UTF_8)
            : "%s %-7s %s"
                .formatted(
                    time,
                    "[" + level + "]",
                    message.stripTrailing().replaceAll("[\\p{Cc}&&[^\n\t]]", "?"));
    try {
      sink.write((line + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      // A log that cannot be written must not stop a run.
    }
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      // As above.
    }
  }
}
