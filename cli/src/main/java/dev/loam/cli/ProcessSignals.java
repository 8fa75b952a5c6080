package dev.loam.cli;

import dev.loam.cli.context.Host;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Signals through {@code sun.misc.Signal}, the JDK's only way to catch one. Naming that class draws
 * a warning that cannot be suppressed, hence the reflection.
 */
final class ProcessSignals implements Host.Signals {
  private final AtomicBoolean asked = new AtomicBoolean();

  @Override
  public void onStop(Runnable handler) {
    for (String name : List.of("INT", "TERM", "HUP")) {
      handle(
          name,
          () -> {
            // A closing terminal may send several hang-ups, which show no impatience.
            if (!asked.getAndSet(true) || !name.equals("HUP")) {
              handler.run();
            }
          });
    }
  }

  private static void handle(String name, Runnable action) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      Object proxy =
          Proxy.newProxyInstance(
              ProcessSignals.class.getClassLoader(),
              new Class<?>[] {handler},
              (_, method, arguments) -> {
                if (method.getDeclaringClass() == Object.class) {
                  return method.invoke(action, arguments);
                }
                action.run();
                return null;
              });
      signal
          .getMethod("handle", signal, handler)
          .invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this JVM cannot catch SIG" + name, e);
    }
  }

  @Override
  public void exitNow() {
    Runtime.getRuntime().halt(1);
  }
}
