package dev.loam.engine.explain;

import dev.loam.engine.baseline.KeyPaths;
import dev.loam.engine.baseline.Past.Verdict;
import dev.loam.hcl.source.Range;
import dev.loam.model.explain.Explanation;
import dev.loam.model.explain.Explanation.Kind;
import dev.loam.model.explain.Explanation.Root;
import dev.loam.model.plan.ResourceChange;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gathers what a value was traced to, each thing once, and keeps what is sure apart from what is
 * only possible.
 */
final class Leads {
  /** Of each of the two. A value may gather thousands of objects. */
  private static final int MOST = 50;

  private static final int MOST_NAMED = 6;

  private final SequencedMap<Object, Answer> sure = new LinkedHashMap<>();
  private final SequencedMap<Object, Answer.Possible> possible = new LinkedHashMap<>();

  static Leads of(Answer answer) {
    Leads leads = new Leads();
    leads.add(answer);
    return leads;
  }

  void add(Answer answer) {
    switch (answer) {
      case Answer.Further further -> keep(sure, further.next().key(), answer);
      case Answer.Final end -> keep(sure, end.root().text(), answer);
      case Answer.Possible maybe -> keep(possible, maybe.root().text(), maybe);
    }
  }

  private static <T> void keep(Map<Object, T> answers, Object key, T answer) {
    if (answers.size() < MOST) {
      answers.putIfAbsent(key, answer);
    }
  }

  void add(Verdict verdict, Root root) {
    switch (verdict) {
      case SAME -> {}
      case CHANGED -> add(new Answer.Final(List.of(), root));
      case SECRET, UNRECORDED ->
          add(new Answer.Possible(List.of(), root, verdict == Verdict.SECRET));
    }
  }

  void addAll(Leads other) {
    other.sure.values().forEach(this::add);
    other.possible.values().forEach(this::add);
  }

  void addPossible(Leads other) {
    other.possible.values().forEach(this::add);
  }

  /** The same leads, one step further away. */
  Leads after(String text, @Nullable Range range) {
    Leads longer = new Leads();
    sure.values().forEach(each -> longer.add(each.after(text, range)));
    possible.values().forEach(each -> longer.add(each.after(text, range)));
    return longer;
  }

  /** The same, with every root cause only possible. */
  Leads weakened() {
    Leads weak = new Leads();
    sure.values()
        .forEach(each ->
            weak.add(
                new Answer.Possible(
                    each.steps(),
                    each instanceof Answer.Further further
                        ? new Root(
                            Kind.UNKNOWN,
                            "the change to " + further.next().change().address(),
                            null)
                        : ((Answer.Final) each).root(),
                    false)));
    weak.addPossible(this);
    return weak;
  }

  /** Without what is only possible. */
  Leads onlySure() {
    Leads certain = new Leads();
    sure.values().forEach(certain::add);
    return certain;
  }

  void drop(Predicate<Answer> irrelevant) {
    sure.values().removeIf(irrelevant);
  }

  /**
   * A value that is known is not made from one that is not, though a function may have been given
   * both.
   */
  void dropUnknowns() {
    drop(answer ->
        switch (answer) {
          case Answer.Further(var _, Question(ResourceChange change, ValuePath path)) ->
              path != null
                  && KeyPaths.find(change.after(), KeyPaths.of(path)) instanceof Value part
                  && !part.isKnown();
          case Answer.Final end -> CallTracer.isUnknownUntilApply(end.root());
          case Answer.Possible _ -> false;
        });
  }

  boolean isEmpty() {
    return sure.isEmpty() && possible.isEmpty();
  }

  boolean isSure() {
    return !sure.isEmpty();
  }

  /**
   * Something made the value change. If all else is known to be the same, it was the one secret.
   */
  void eliminate() {
    if (sure.isEmpty()
        && possible.size() == 1
        && possible.firstEntry().getValue() instanceof Answer.Possible only
        && only.secret()) {
      possible.clear();
      add(new Answer.Final(only.steps(), only.root()));
    }
  }

  /** The sure causes, of which the first says what else may have had a part. */
  List<Answer> sure() {
    List<Answer> all = new ArrayList<>(sure.values());
    List<Root> secrets =
        possible.values().stream()
            .filter(Answer.Possible::secret)
            .map(Answer.Possible::root)
            .toList();
    if (!all.isEmpty() && !secrets.isEmpty()) {
      Answer first = all.getFirst();
      List<Explanation.Step> steps = new ArrayList<>(first.steps());
      steps.add(
          Math.min(1, steps.size()),
          new Explanation.Step(
              "It also has a secret part, of which no record is kept. That may have changed too: "
                  + either(secrets),
              null));
      all.set(
          0,
          first instanceof Answer.Further further
              ? new Answer.Further(steps, further.next())
              : new Answer.Final(steps, ((Answer.Final) first).root()));
    }
    return all;
  }

  /** Says that the cause is not known, and lists the root causes here as what it may be. */
  Answer doubt(@Nullable Range range) {
    List<Root> roots = weakened().possible.values().stream().map(Answer.Possible::root).toList();
    return new Answer.Final(
        List.of(),
        new Root(
            Kind.UNKNOWN,
            roots.isEmpty()
                ? "something that loam cannot tell"
                : "something that loam cannot tell; it may be " + either(roots),
            range,
            roots));
  }

  /** The sure causes, or else the doubt. */
  List<Answer> settled(@Nullable Range range) {
    return isSure() ? sure() : List.of(doubt(range));
  }

  private static String either(List<Root> roots) {
    return roots.stream().limit(MOST_NAMED).map(Root::text).collect(Collectors.joining("; or "))
        + (roots.size() > MOST_NAMED ? "; or one of " + (roots.size() - MOST_NAMED) + " more" : "");
  }
}
