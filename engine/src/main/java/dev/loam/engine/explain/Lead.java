package dev.loam.engine.explain;

import dev.loam.config.tree.Repetition;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.explain.Explanation;
import dev.loam.values.ValuePath;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Text in the configuration that a changed value may come from.
 *
 * @param key the value of {@code count.index} or {@code each.key} there
 * @param each the {@code for_each} that {@code each.value} comes from there
 * @param rest the part of its value that is used
 * @param step how the lead before it led here
 */
record Lead(
    ModuleInstance module,
    InstanceKey key,
    @Nullable Expression each,
    List<Traversal> references,
    Range range,
    List<ValuePath.Step> rest,
    @Nullable Lead before,
    Explanation.@Nullable Step step) {
  static Lead start(
      ModuleInstance module,
      InstanceKey key,
      Repetition repetition,
      List<Traversal> references,
      Range range) {
    return new Lead(module, key, forEach(repetition), references, range, List.of(), null, null);
  }

  static @Nullable Expression forEach(Repetition repetition) {
    return repetition instanceof Repetition.ForEach(Expression expression) ? expression : null;
  }

  /** The steps from the first lead to this one. */
  List<Explanation.Step> steps() {
    return trail().map(Lead::step).filter(Objects::nonNull).toList().reversed();
  }

  /** Whether this or an earlier lead holds text that matches. */
  boolean mentions(String pattern, Readings readings) {
    return trail().anyMatch(lead -> readings.find(pattern, lead.range).isPresent());
  }

  private Stream<Lead> trail() {
    return Stream.iterate(this, Objects::nonNull, Lead::before);
  }
}
