package dev.loam.workers.job;

import dev.loam.model.event.EstateObserver;
import dev.loam.run.estate.Workforce;
import dev.loam.run.project.RootContext;
import dev.loam.run.project.Whereabouts;
import dev.loam.run.work.EstateSite;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;

/** The flags and the views, which this module does not know. */
public interface Frontend {
  /** One command's surroundings on a worker. */
  interface Sitting extends AutoCloseable {
    RootContext context();

    /** Prints as the command would. */
    EstateObserver view();

    EstateSite site(EstateObserver observer);

    /** Runs the command itself, and gives its exit status. */
    int command(Function<EstateSite, Workforce> hire);

    /**
     * Runs {@code action} when all that was printed has reached the streams, and no piece is half
     * printed.
     */
    void atRest(Runnable action);

    @Override
    void close();
  }

  Sitting open(
      RunBrief brief,
      Path directory,
      Map<String, String> environment,
      Whereabouts whereabouts,
      InputStream in,
      OutputCollector output);
}
