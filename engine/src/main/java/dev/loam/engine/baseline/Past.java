package dev.loam.engine.baseline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.state.Baseline;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells what has changed since the apply that last left an object up to date. For one thread. */
public final class Past {
  /** How something compares with what it was. */
  public enum Verdict {
    SAME,
    CHANGED,
    /** No digest of it is kept. */
    SECRET,
    UNRECORDED;

    /** The more telling of two, for something that holds both. */
    Verdict and(Verdict other) {
      return this == CHANGED || other == SAME ? this : other;
    }
  }

  /** How much of a part matters. */
  public enum Depth {
    VALUE,
    KEYS,
    PRESENCE
  }

  /** What is known of the text that stood in some place. */
  public sealed interface Was {
    /** Nothing more is to be said of it, or of anything in it. */
    Was SETTLED = new Settled();

    record Settled() implements Was {}

    record Unrecorded() implements Was {}

    record Digested(long digest) implements Was {}
  }

  /** The verdict on an expression apart from its children, and what each of those was. */
  public record Reading(Verdict verdict, IntFunction<Was> children) {
    private static Reading of(Verdict verdict) {
      return new Reading(verdict, _ -> Was.SETTLED);
    }
  }

  private final Baseline.@Nullable Epoch epoch;
  private final boolean newest;
  private final Salted salted;
  private final SyntaxTrees trees;
  private final TextPrints texts;
  private final ValuePrints values;
  private final UnaryOperator<String> formerName;

  Past(
      Baseline.@Nullable Epoch epoch,
      boolean newest,
      Salted salted,
      SyntaxTrees trees,
      TextPrints texts,
      ValuePrints values,
      UnaryOperator<String> formerName) {
    this.epoch = epoch;
    this.newest = newest;
    this.salted = salted;
    this.trees = trees;
    this.texts = texts;
    this.values = values;
    this.formerName = formerName;
  }

  public boolean isKnown() {
    return epoch != null;
  }

  /** Whether no apply has changed an object since. */
  public boolean isNewest() {
    return epoch != null && newest;
  }

  public boolean isComplete() {
    return epoch != null && epoch.complete();
  }

  /** Null if that is not known. */
  public @Nullable String version(Object owner) {
    return epoch == null ? null : epoch.versions().get(owner.toString());
  }

  public boolean has(String fact) {
    return find(fact) != null;
  }

  public boolean held(Object address) {
    return has(FactNames.member(address));
  }

  /** Whether a later apply stored a change from outside in, or around, that part. */
  public boolean drifted(InstanceAddress address, List<String> path) {
    return has(FactNames.stirred(address, path))
        || IntStream.range(0, path.size())
            .anyMatch(length -> has(FactNames.drifted(address, path.subList(0, length))));
  }

  public boolean vanished(InstanceAddress address) {
    return has(FactNames.drifted(address, List.of()));
  }

  private @Nullable Long find(String fact) {
    return epoch == null ? null : epoch.digests().get(salted.of(formerName.apply(fact)));
  }

  private @Nullable Long part(long whole, String key) {
    return requireNonNull(epoch).digests().get(salted.part(whole, key));
  }

  public Verdict compare(String fact, Value now) {
    return compare(fact, now, List.of(), Depth.VALUE);
  }

  public Verdict compare(String fact, Value now, List<String> path, Depth depth) {
    return find(fact) instanceof Long old
        ? compare(old, now.unmarkedDeep(), path, depth)
        : Verdict.UNRECORDED;
  }

  /** Of a template's result, for the same variables. */
  public Verdict compare(FileCall call, Value result) {
    return epoch != null
            && part(values.of(Value.tuple(call.arguments()), SecretParts.NONE), call.function())
                instanceof Long old
        ? compare(old, result.unmarkedDeep(), List.of(), Depth.VALUE)
        : Verdict.UNRECORDED;
  }

  private Verdict compare(long old, Value now, List<String> path, Depth depth) {
    if (old == Salted.SECRET) {
      return Verdict.SECRET;
    }
    if (!now.isKnown()) {
      return Verdict.UNRECORDED;
    }
    if (old == values.of(Value.NULL, SecretParts.NONE)) {
      return child(null, now, path, depth);
    }
    boolean exact = now.isWhollyKnown() && !Salted.holdsSecret(old);
    if (exact && values.of(now, SecretParts.NONE) == old) {
      return Verdict.SAME;
    }
    Long shape = part(old, Salted.SHAPE);
    if (shape == null || !ValuePrints.hasParts(now)) {
      // Only a value that was too large has parts that were not kept.
      boolean whole = !ValuePrints.hasParts(now) || (path.isEmpty() && depth == Depth.VALUE);
      return shape != null || (exact && whole)
          ? Verdict.CHANGED
          : Salted.holdsSecret(old) ? Verdict.SECRET : Verdict.UNRECORDED;
    }
    boolean sameKeys = shape == values.shape(now);
    if (!path.isEmpty()) {
      Long child = part(old, "." + path.getFirst());
      Value present = KeyPaths.child(now, path.getFirst());
      if (depth == Depth.PRESENCE && path.size() == 1) {
        return sameKeys || (child != null) == (present != null)
            ? Verdict.SAME
            : present != null && present.isNull() ? Verdict.UNRECORDED : Verdict.CHANGED;
      }
      return child(child, requireNonNullElse(present, Value.NULL), KeyPaths.rest(path), depth);
    }
    if (!sameKeys || depth != Depth.VALUE) {
      return sameKeys ? Verdict.SAME : Verdict.CHANGED;
    }
    Verdict verdict = Verdict.SAME;
    for (String key : KeyPaths.keys(now)) {
      verdict =
          verdict.and(
              child(part(old, "." + key), requireNonNull(KeyPaths.child(now, key)), path, depth));
    }
    return verdict;
  }

  private Verdict child(@Nullable Long old, Value now, List<String> path, Depth depth) {
    if (old != null) {
      return compare(old, now, path, depth);
    }
    Value part = requireNonNullElse(KeyPaths.find(now, path), Value.NULL);
    return part.isNull() ? Verdict.SAME : part.isKnown() ? Verdict.CHANGED : Verdict.UNRECORDED;
  }

  public Was text(String fact) {
    return find(fact) instanceof Long old ? new Was.Digested(old) : new Was.Unrecorded();
  }

  /**
   * Compares a bare expression with what stood there. Given a {@code key}, only that item of an
   * object matters.
   */
  public Reading read(Expression expression, Was was, @Nullable String key) {
    if (!(was instanceof Was.Digested(long old))) {
      return Reading.of(was instanceof Was.Settled ? Verdict.SAME : Verdict.UNRECORDED);
    }
    if (old == Salted.SECRET || old == texts.of(expression)) {
      return Reading.of(old == Salted.SECRET ? Verdict.SECRET : Verdict.SAME);
    }
    if (!(part(old, Salted.SHAPE) instanceof Long shape)) {
      return Reading.of(Verdict.CHANGED);
    }
    if (trees.items(expression) instanceof NameMap<Expression> items
        && part(old, TextPrints.OBJECT) != null) {
      boolean same =
          key == null
              ? shape == texts.shape(expression)
              : items.containsKey(key) == (part(old, "." + key) != null);
      return new Reading(
          same ? Verdict.SAME : Verdict.CHANGED,
          position -> was(part(old, "." + items.keyAt(position))));
    }
    int children = trees.children(expression).size();
    return shape == texts.shape(expression)
            && part(old, String.valueOf(children)) == null
            && (children == 0 || part(old, String.valueOf(children - 1)) != null)
        ? new Reading(Verdict.SAME, position -> was(part(old, String.valueOf(position))))
        : Reading.of(Verdict.CHANGED);
  }

  private static Was was(@Nullable Long digest) {
    return digest == null ? Was.SETTLED : new Was.Digested(digest);
  }
}
