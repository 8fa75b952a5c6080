package dev.loam.engine.explain;

import dev.loam.hcl.source.Range;
import dev.loam.model.explain.Explanation;
import dev.loam.values.ValuePath;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a value into the root whose output it is. */
final class Crossing {

  private Crossing() {}

  /**
   * Null unless the output, or its part at {@code rest}, changes in the way that is to be
   * explained.
   */
  static @Nullable Answer follow(
      OtherRoots.Upstream upstream,
      String output,
      List<ValuePath.Step> rest,
      boolean unknown,
      Range use) {
    if (!(upstream.explainer().output(output, rest, unknown)
        instanceof Answer.Final(List<Explanation.Step> steps, Explanation.Root root))) {
      return null;
    }
    return new Answer.Final(
            steps.stream()
                .map(step -> new Explanation.Step(step.text(), upstream.place().of(step.range())))
                .toList(),
            root.in(upstream.root(), upstream.place()))
        .after(
            "It uses the output "
                + output
                + " of the root "
                + upstream.root()
                + (unknown ? ", which is not known until apply" : ", which changes"),
            use);
  }

  /** The first of some outputs that does. */
  static @Nullable Answer followAny(
      OtherRoots.Upstream upstream, Collection<String> outputs, boolean unknown, Range use) {
    return outputs.stream()
        .flatMap(output -> Stream.ofNullable(follow(upstream, output, List.of(), unknown, use)))
        .findFirst()
        .orElse(null);
  }
}
