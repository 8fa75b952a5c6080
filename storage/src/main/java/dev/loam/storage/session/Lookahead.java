package dev.loam.storage.session;

import static java.util.Objects.requireNonNull;

import dev.loam.model.address.ObjectAddress;
import dev.loam.model.state.Intent;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the intents to record ahead of their turn. Each of them is a doubt after a crash, so it
 * does that only while calls end so quickly that waiting for the store would be most of the work,
 * and for the first moment of a large apply, when that is not known yet. One thread uses it at a
 * time, apart from {@link #inBurst} and {@link #called}.
 */
final class Lookahead {
  record Key(ObjectAddress address, Intent.Kind kind) {
    Key(Intent intent) {
      this(intent.address(), intent.kind());
    }
  }

  private record Queued(Intent intent, long since) {}

  private static final int LARGEST_GROUP = 256;

  /**
   * A longer call ends a burst, and an intent that has waited this long for its turn is withdrawn.
   */
  static final Duration QUICK = Duration.ofSeconds(1);

  private static final int LARGE_APPLY = 32;
  private static final int BURST = 10;
  private static final Duration RECENT = Duration.ofMillis(250);
  private static final int GROWTH = 8;

  private @Nullable Supplier<List<Intent>> upcoming;
  private final Map<Key, Integer> ranks = new HashMap<>();
  private final NavigableMap<Integer, Intent> unrecorded = new TreeMap<>();
  private final Map<Key, Queued> queued = new LinkedHashMap<>();
  private final Map<Key, Long> begun = new ConcurrentHashMap<>();
  private final Deque<Long> recent = new ArrayDeque<>();
  private volatile int streak;

  void expect(Supplier<List<Intent>> intents) {
    upcoming = intents;
  }

  boolean inBurst() {
    return streak >= BURST;
  }

  /** Notes that this one's turn has come. */
  void take(Key key) {
    begun.put(key, System.nanoTime());
    queued.remove(key);
    if (ranks.get(key) instanceof Integer rank) {
      unrecorded.remove(rank);
    }
  }

  /** Notes that its call is made now. */
  void called(Key key) {
    begun.put(key, System.nanoTime());
  }

  void finished(Key key) {
    long now = System.nanoTime();
    streak = now - begun.getOrDefault(key, now) < QUICK.toNanos() ? streak + 1 : 0;
    recent.add(now);
    if (recent.size() > LARGEST_GROUP / GROWTH) {
      recent.remove();
    }
  }

  /** The intents to record along with this one. */
  List<Intent> after(Key key) {
    long now = System.nanoTime();
    recent.removeIf(time -> now - time > RECENT.toNanos());
    int wanted = GROWTH * recent.size();
    // At first there are no ranks: the intent that comes first has passed over no others.
    int from = ranks.getOrDefault(key, 0);
    if (upcoming != null) {
      for (Intent intent : upcoming.get()) {
        ranks.put(new Key(intent), ranks.size());
        if (!begun.containsKey(new Key(intent))) {
          unrecorded.put(ranks.size() - 1, intent);
        }
      }
      upcoming = null;
      wanted = ranks.size() < LARGE_APPLY ? 0 : LARGEST_GROUP;
    } else if (!inBurst() || queued.size() > wanted / 2) {
      return List.of();
    }
    List<Intent> group =
        unrecorded.tailMap(from, true).values().stream().limit(wanted - queued.size()).toList();
    for (Intent intent : group) {
      unrecorded.remove(ranks.get(new Key(intent)));
      queued.put(new Key(intent), new Queued(intent, now));
    }
    return group;
  }

  /** Takes back those that have waited at least this long. */
  List<Key> withdraw(Duration waited) {
    long now = System.nanoTime();
    List<Key> keys = new ArrayList<>();
    queued.forEach((key, waiting) -> {
      if (now - waiting.since() >= waited.toNanos()) {
        keys.add(key);
        unrecorded.put(requireNonNull(ranks.get(key)), waiting.intent());
      }
    });
    keys.forEach(queued::remove);
    return keys;
  }
}
