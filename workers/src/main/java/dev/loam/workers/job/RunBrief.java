package dev.loam.workers.job;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The command as it was typed, which every job is told.
 *
 * @param directory the estate's folder on the client
 * @param environment the few of the client's variables that shape a run
 * @param patience how long a worker may be silent before it counts as lost
 */
public record RunBrief(
    String command,
    List<String> words,
    String directory,
    Map<String, String> environment,
    boolean colour,
    Duration patience) {
  private static final Pattern SENT =
      Pattern.compile(
          "TF_VAR_.*|TF_(WORKSPACE|DATA_DIR|IN_AUTOMATION|ENCRYPTION|STATE_PERSIST_INTERVAL)|LOAM_(DIALECT|JOURNAL)|COLUMNS");

  /**
   * These would choose another state than the client's, or give a provider the keys to every run.
   */
  private static final Pattern WITHHELD =
      Pattern.compile(
          "TF_(WORKSPACE|DATA_DIR)|LOAM_(STORE|STORE_KEY|TEMPORAL|DIALECT)|TEMPORAL_.*");

  public static Map<String, String> sent(Map<String, String> client) {
    Map<String, String> sent = new HashMap<>(client);
    sent.entrySet()
        .removeIf(each ->
            !SENT.matcher(each.getKey()).matches()
                || (each.getValue().isEmpty() && !each.getKey().startsWith("TF_VAR_")));
    return sent;
  }

  public Map<String, String> over(Map<String, String> worker) {
    Map<String, String> all = new HashMap<>(worker);
    all.keySet().removeIf(WITHHELD.asMatchPredicate());
    all.putAll(environment);
    return all;
  }
}
