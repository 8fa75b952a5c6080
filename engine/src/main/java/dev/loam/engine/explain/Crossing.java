package dev.loam.engine.explain;

import dev.loam.hcl.source.Range;
import dev.loam.model.explain.Explanation;
import dev.loam.model.plan.OutputChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Follows a value into the root whose output it is. */
final class Crossing {
  private Crossing() {}

  /**
   * The demand is on all of that root's outputs, as an object. Empty unless what it names changes.
   */
  static List<Answer> follow(OtherRoots.Upstream upstream, Demand demand, Range use) {
    Explainer explainer = upstream.explainer();
    List<Answer> answers = new ArrayList<>();
    for (String output :
        demand.first() instanceof String named ? Set.of(named) : explainer.outputs()) {
      Demand inner = demand.inner();
      if (explainer.changed(output, inner) instanceof OutputChange change) {
        for (Explanation.Chain own : explainer.output(output, change, inner)) {
          Explanation.Chain chain = own.in(upstream.root(), upstream.place());
          answers.add(
              new Answer.Final(chain.steps(), chain.root())
                  .after(
                      "It uses the output "
                          + output
                          + " of the root "
                          + upstream.root()
                          + (inner.isUnknown(change.after())
                              ? ", which is not known until apply"
                              : ", which changes"),
                      use));
        }
      }
    }
    return answers;
  }
}
