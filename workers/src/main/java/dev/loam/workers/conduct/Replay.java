package dev.loam.workers.conduct;

import dev.loam.model.run.Cancellation;
import dev.loam.workers.job.Pause;
import dev.loam.workers.store.RunStore;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Lets a conductor catch up with an earlier one before it obeys a request to stop. Otherwise it
 * would not know of the locks that are held and the changes that were made.
 */
final class Replay {
  private static final Pattern JOB = Pattern.compile("job-(\\w+-\\d+-\\d+-\\d+)-.*");

  private final Set<String> earlier;
  private final Set<String> unreached = ConcurrentHashMap.newKeySet();
  private final Cancellation cancellation;
  private volatile boolean stopping;
  private volatile long progressed = System.nanoTime();

  Replay(RunStore store, Cancellation cancellation) {
    this.cancellation = cancellation;
    earlier =
        store.names("job-").stream()
            .map(JOB::matcher)
            .filter(Matcher::matches)
            .map(parts -> parts.group(1))
            .collect(Collectors.toSet());
    // What follows a stop is asked for only once that is obeyed.
    earlier.stream().filter(key -> key.matches("(plan|hold|pass)-.*-0")).forEach(unreached::add);
  }

  boolean isResumed() {
    return !earlier.isEmpty();
  }

  boolean isStopping() {
    return stopping;
  }

  /** Says whether an earlier conductor sent this job. */
  boolean reach(String key) {
    progressed = System.nanoTime();
    unreached.remove(key);
    obey();
    return earlier.contains(key);
  }

  void stop() {
    stopping = true;
    obey();
  }

  /**
   * Workers obey at once in any case, so a conductor that cannot catch up need not wait for ever.
   */
  private void obey() {
    if (stopping && (unreached.isEmpty() || Pause.since(progressed).toMinutes() > 0)) {
      cancellation.request();
    }
  }
}
