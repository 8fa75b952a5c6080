package dev.loam.views.html;

import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.explain.Explanation;
import dev.loam.model.explain.Review;
import dev.loam.model.plan.ResourceChange;
import dev.loam.views.review.Gravity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The changes on the page: one for each object, numbered so that links need none of users' text.
 */
final class Rows {
  private final SortedMap<ObjectAddress, Explanation> all = new TreeMap<>();
  private final Map<ObjectAddress, Integer> numbers = new HashMap<>();
  private final SequencedMap<ConfigResource, List<Explanation>> byBlock = new LinkedHashMap<>();

  /** An object that a retry planned again is shown as it was first approved. */
  Rows(List<Review> reviews) {
    this(reviews, 0);
  }

  /** {@code first} is the number of the first row. */
  Rows(List<Review> reviews, int first) {
    reviews.forEach(review ->
        review.explanations().forEach(each -> all.putIfAbsent(each.change().address(), each)));
    all.forEach((address, explanation) -> {
      numbers.put(address, first + numbers.size());
      byBlock.computeIfAbsent(address.resource().config(), _ -> new ArrayList<>()).add(explanation);
    });
  }

  List<Explanation> all() {
    return List.copyOf(all.values());
  }

  List<Explanation> in(ConfigResource block) {
    return byBlock.getOrDefault(block, List.of());
  }

  /** An object that this run deposed belongs to the row of its replacement. */
  ObjectAddress rowOf(ObjectAddress address) {
    return all.containsKey(address) ? address : address.instance().current();
  }

  int number(ObjectAddress address) {
    return numbers.getOrDefault(rowOf(address), -1);
  }

  int number(Explanation explanation) {
    return number(explanation.change().address());
  }

  static String action(ResourceChange change) {
    return Gravity.of(change).word();
  }
}
