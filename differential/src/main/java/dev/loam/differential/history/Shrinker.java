package dev.loam.differential.history;

import dev.loam.differential.history.Item.Argument;
import dev.loam.differential.history.Item.Block;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Takes steps, flags, blocks, arguments and terms out of a history while it still shows something.
 */
public final class Shrinker {
  /** Without one of these, a block is only invalid. */
  private static final Set<String> REQUIRED =
      Set.of(
          "source",
          "provider",
          "terraform",
          "required_providers",
          "other",
          "backend",
          "config",
          "value",
          "condition",
          "error_message",
          "command",
          "from",
          "to",
          "id",
          "assert",
          "default");

  /** Module, resource, lifecycle, precondition, condition, term. */
  private static final int DEEPEST = 6;

  private final Predicate<List<HistoryStep>> shows;
  private List<HistoryStep> best;

  private Shrinker(List<HistoryStep> history, Predicate<List<HistoryStep>> shows) {
    this.best = history;
    this.shows = shows;
  }

  /** The last step always stays, since that is where the difference is. */
  public static List<HistoryStep> shrink(
      List<HistoryStep> history, Predicate<List<HistoryStep>> shows) {
    Shrinker shrinker = new Shrinker(history, shows);
    List<HistoryStep> before;
    do {
      before = shrinker.best;
      shrinker.dropSteps();
      shrinker.dropFlags();
      shrinker.dropItems();
    } while (!shrinker.best.equals(before));
    return before;
  }

  private void dropSteps() {
    for (int index = best.size() - 2; index >= 0; index--) {
      List<HistoryStep> fewer = new ArrayList<>(best);
      fewer.remove(index);
      offer(fewer);
    }
  }

  private void dropFlags() {
    for (int index = 0; index < best.size(); index++) {
      for (String flag : best.get(index).flags()) {
        offer(
            changed(
                index,
                step ->
                    new HistoryStep(step.modules(), step.remote(), without(step.flags(), flag))));
      }
    }
  }

  /** A cut is tried in all steps at once, and only after that in single steps. */
  private void dropItems() {
    List<HistoryStep> before = best;
    for (int depth = 2; depth <= DEEPEST; depth++) {
      dropAll(paths(best, depth));
    }
    if (best.equals(before) && best.size() > 1) {
      for (int index = 0; index < best.size(); index++) {
        for (int depth = 2; depth <= DEEPEST; depth++) {
          for (List<String> path : paths(List.of(best.get(index)), depth)) {
            offer(changed(index, step -> cut(step, path)));
          }
        }
      }
    }
  }

  /** Most cuts succeed, so they are tried together, and then by halves. */
  private void dropAll(List<List<String>> paths) {
    List<HistoryStep> candidate = best;
    for (List<String> path : paths) {
      candidate = candidate.stream().map(step -> cut(step, path)).toList();
    }
    if (!offer(candidate) && paths.size() > 1) {
      dropAll(paths.subList(paths.size() / 2, paths.size()));
      dropAll(paths.subList(0, paths.size() / 2));
    }
  }

  private List<HistoryStep> changed(int index, UnaryOperator<HistoryStep> change) {
    List<HistoryStep> steps = new ArrayList<>(best);
    steps.set(index, change.apply(steps.get(index)));
    return steps;
  }

  private boolean offer(List<HistoryStep> candidate) {
    boolean taken = visible(candidate).equals(visible(best)) || shows.test(candidate);
    if (taken) {
      best = candidate;
    }
    return taken;
  }

  private static List<?> visible(List<HistoryStep> steps) {
    return steps.stream().map(step -> List.of(step.files(), step.flags())).toList();
  }

  /** The labels that lead to each thing that can go, at one depth. */
  private static List<List<String>> paths(List<HistoryStep> steps, int depth) {
    Set<List<String>> paths = new LinkedHashSet<>();
    steps.forEach(step -> addPaths(step.modules(), List.of(), paths));
    return paths.stream()
        .filter(path -> path.size() == depth && !REQUIRED.contains(path.getLast()))
        .toList();
  }

  private static void addPaths(List<Item> items, List<String> parent, Set<List<String>> paths) {
    for (Item item : items) {
      List<String> path = with(parent, item.label());
      paths.add(path);
      switch (item) {
        case Block block -> addPaths(block.items(), path, paths);
        case Argument argument -> argument.terms().forEach(term -> paths.add(with(path, term)));
      }
    }
  }

  private static HistoryStep cut(HistoryStep step, List<String> path) {
    List<Item> modules = cut(step.modules(), path);
    String[] words = path.getLast().split("\"");
    if (path.size() == 2 && path.getLast().matches("(resource|data|module) .*")) {
      modules = unmentioned(modules, Pattern.compile("\\." + words[words.length - 1] + "\\b"));
    }
    return new HistoryStep(modules, step.remote(), step.flags());
  }

  private static List<Item> cut(List<Item> items, List<String> path) {
    List<String> rest = path.subList(1, path.size());
    List<Item> kept = new ArrayList<>();
    for (Item item : items) {
      if (!item.label().equals(path.getFirst())) {
        kept.add(item);
      } else if (!rest.isEmpty()) {
        kept.add(
            switch (item) {
              case Block(String label, List<Item> inner) -> new Block(label, cut(inner, rest));
              case Argument(String label, String form, List<String> terms) ->
                  new Argument(label, form, without(terms, rest.getFirst()));
            });
      }
    }
    return kept;
  }

  /** Takes out the terms that refer to a block which is gone. */
  private static List<Item> unmentioned(List<Item> items, Pattern name) {
    return items.stream()
        .<Item>map(item ->
            switch (item) {
              case Block(String label, List<Item> inner) ->
                  new Block(label, unmentioned(inner, name));
              case Argument(String label, String form, List<String> terms) ->
                  new Argument(
                      label, form, terms.stream().filter(name.asPredicate().negate()).toList());
            })
        .toList();
  }

  private static List<String> with(List<String> list, String last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }

  private static List<String> without(List<String> list, String unwanted) {
    return list.stream().filter(each -> !each.equals(unwanted)).toList();
  }
}
