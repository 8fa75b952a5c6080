package dev.loam.views;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.run.Secrets;
import dev.loam.views.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;

/** A terminal that keeps what is printed to it. */
final class Screen {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  final Terminal terminal;

  Screen(boolean colour) {
    terminal = new Terminal(out, err, colour, Terminal.DEFAULT_WIDTH, new Secrets());
  }

  /** The standard output of an action, without colour. */
  static String of(Consumer<Terminal> action) {
    Screen screen = new Screen(false);
    action.accept(screen.terminal);
    return screen.out();
  }

  String out() {
    terminal.flush();
    return out.toString(UTF_8);
  }

  String err() {
    return err.toString(UTF_8);
  }
}
