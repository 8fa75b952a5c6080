package dev.loam.cli.setup;

import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.views.run.EventStream;
import dev.loam.views.terminal.Terminal;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** The progress of a set-up command, as text or as JSON events. */
final class SetupView {
  private final Terminal terminal;
  private final boolean json;

  SetupView(Context context, Arguments arguments) {
    terminal = context.terminal();
    json = arguments.isOn(Flags.JSON);
    if (json) {
      context.startView(arguments);
    }
  }

  /** {@code code} is the peers' name for this kind of message. */
  synchronized void step(String code, String message) {
    if (json) {
      event("init_output", code, message);
    } else {
      terminal.println(message);
    }
  }

  synchronized void line(String message) {
    String masked = terminal.secrets().maskCredentials(message);
    if (json) {
      event("log", null, masked);
    } else {
      terminal.println(masked);
    }
  }

  void success(String code, String message) {
    if (json) {
      step(code, message);
    } else {
      terminal.println("");
      terminal.success(message);
    }
  }

  private void event(String type, @Nullable String code, String message) {
    new EventStream(terminal, Clock.systemUTC())
        .info(
            type,
            message,
            out -> {
              if (code != null) {
                out.writeStringProperty("message_code", code);
              }
            });
  }
}
