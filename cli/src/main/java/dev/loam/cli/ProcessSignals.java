package dev.loam.cli;

import dev.loam.cli.context.Host;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import sun.misc.Signal;

/** Signals through {@code sun.misc.Signal}, the JDK's only way to catch one. */
@SuppressWarnings("SunApi")
final class ProcessSignals implements Host.Signals {
  private final AtomicBoolean asked = new AtomicBoolean();

  @Override
  public void onStop(Runnable handler) {
    for (String name : List.of("INT", "TERM", "HUP")) {
      Signal.handle(
          new Signal(name),
          _ -> {
            // A closing terminal may send several hang-ups, which show no impatience.
            if (!asked.getAndSet(true) || !name.equals("HUP")) {
              handler.run();
            }
          });
    }
  }

  @Override
  public void onInterrupt(Runnable handler) {
    List.of("INT", "TERM").forEach(name -> Signal.handle(new Signal(name), _ -> handler.run()));
  }

  @Override
  public void exitNow() {
    Runtime.getRuntime().halt(1);
  }
}
