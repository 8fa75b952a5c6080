package dev.loam.model.process;

import java.lang.invoke.MethodHandles;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/**
 * Answers the JDK's two searches for a service when a provider starts. Neither finds anything, and
 * the first to look opens every jar, which a usual run has no other need to do.
 */
public final class JarSearches {
  private JarSearches() {}

  /** It holds for the whole process, so only the launcher's own JVM calls it. */
  public static void forestall() {
    if ("Linux".equals(System.getProperty("os.name"))) {
      System.setProperty(
          "java.nio.channels.spi.SelectorProvider", "sun.nio.ch.EPollSelectorProvider");
    }
    try {
      // Setting a Field would generate classes.
      MethodHandles.privateLookupIn(ProcessBuilder.class, MethodHandles.lookup())
          .findStaticVarHandle(ProcessBuilder.class, "LOGGER", System.Logger.class)
          .set((System.Logger) new Silence());
    } catch (ReflectiveOperationException e) {
      // Another JDK makes its search, which only takes longer.
    }
  }

  private static final class Silence implements System.Logger {
    @Override
    public String getName() {
      return "silence";
    }

    @Override
    public boolean isLoggable(Level level) {
      return false;
    }

    @Override
    public void log(
        Level level, @Nullable ResourceBundle bundle, String message, Throwable thrown) {}

    @Override
    public void log(
        Level level, @Nullable ResourceBundle bundle, String format, Object... parameters) {}
  }
}
