package dev.loam.views.review;

import dev.loam.model.explain.Review;
import dev.loam.model.plan.Plan;
import dev.loam.model.schema.Schemas;
import java.util.List;

/**
 * One root's part of a review.
 *
 * @param name empty for a root that is not part of an estate
 * @param upstreams the roots that it waits for, which come before it
 * @param notes sentences about what it reads as stored
 */
public record RootReview(
    String name, List<String> upstreams, Review review, Schemas schemas, List<String> notes) {
  public static RootReview alone(Review review, Schemas schemas) {
    return new RootReview("", List.of(), review, schemas, List.of());
  }

  public Plan plan() {
    return review.plan();
  }

  public String qualify(Object subject) {
    return name.isEmpty() ? subject.toString() : name + ": " + subject;
  }
}
