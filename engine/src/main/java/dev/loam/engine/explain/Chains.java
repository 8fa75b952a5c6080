package dev.loam.engine.explain;

import dev.loam.model.explain.Explanation;
import dev.loam.model.explain.Explanation.Kind;
import dev.loam.model.explain.Explanation.Root;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins the answers about single objects up into chains, one to each root cause. */
final class Chains {
  private static final int MOST_CAUSES = 20;

  /** One object's steps towards a root cause, and the way on from there. */
  record Link(List<Explanation.Step> steps, @Nullable Link next, Root root) {
    /** Through at most this many objects. */
    Explanation.Chain chain(int objects) {
      return new Explanation.Chain(
          links().limit(objects).flatMap(link -> link.steps.stream()).toList(), root);
    }

    boolean endsWithin(int objects) {
      return links().skip(objects).findAny().isEmpty();
    }

    private Stream<Link> links() {
      return Stream.iterate(this, Objects::nonNull, Link::next);
    }
  }

  private final Function<Question, List<Answer>> source;
  private final Map<List<Object>, List<Answer>> begun = new HashMap<>();
  private final Map<List<Object>, List<Link>> ended = new HashMap<>();

  Chains(Function<Question, List<Answer>> source) {
    this.source = source;
  }

  /**
   * Never empty, and with the sure causes first. A chain may be thousands long, so this keeps its
   * own stack.
   */
  List<Link> from(List<Answer> first) {
    Deque<Question> open = new ArrayDeque<>();
    push(first, open);
    while (open.peek() instanceof Question question) {
      List<Object> key = question.key();
      if (ended.containsKey(key)) {
        open.pop();
      } else if (begun.get(key) instanceof List<Answer> answers) {
        ended.put(key, join(answers));
        begun.remove(key);
      } else {
        List<Answer> answers = source.apply(question);
        begun.put(key, answers);
        push(answers, open);
      }
    }
    return join(first);
  }

  private void push(List<Answer> answers, Deque<Question> open) {
    for (Answer answer : answers) {
      if (answer instanceof Answer.Further further && !begun.containsKey(further.next().key())) {
        open.push(further.next());
      }
    }
  }

  private List<Link> join(List<Answer> answers) {
    Map<Root, Link> links = new LinkedHashMap<>();
    for (Answer answer : answers) {
      switch (answer) {
        case Answer.Final(List<Explanation.Step> steps, Root root) ->
            links.putIfAbsent(root, new Link(steps, null, root));
        case Answer.Further(List<Explanation.Step> steps, Question next) ->
            ended
                .getOrDefault(next.key(), List.of())
                .forEach(
                    link -> links.putIfAbsent(link.root(), new Link(steps, link, link.root())));
        case Answer.Possible _ ->
            throw new IllegalStateException("a possible cause was not settled");
      }
    }
    return links.isEmpty()
        ? join(new Leads().settled(null))
        : links.values().stream()
            .sorted(Comparator.comparing(link -> link.root().kind() == Kind.UNKNOWN))
            .limit(MOST_CAUSES)
            .toList();
  }
}
