package dev.loam.cli;

import dev.loam.cli.context.Host;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The JDK has no supported way to tell a first signal from a second, so this uses the one that it
 * keeps for the purpose.
 */
final class ProcessSignals implements Host.Signals {
  @Override
  public void onStop(Runnable handler) {
    AtomicBoolean asked = new AtomicBoolean();
    for (String name : List.of("INT", "TERM", "HUP")) {
      sun.misc.Signal.handle(
          new sun.misc.Signal(name),
          _ -> {
            // A closing terminal may send several hang-ups, and none means that someone is
            // impatient.
            if (!asked.getAndSet(true) || !name.equals("HUP")) {
              handler.run();
            }
          });
    }
  }

  @Override
  public void exitNow() {
    Runtime.getRuntime().halt(1);
  }
}
