package dev.loam.engine.explain;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Resource;
import dev.loam.engine.object.Parts;
import dev.loam.hcl.source.Range;
import dev.loam.model.explain.Explanation.Kind;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.Schemas;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Says why one argument of an object changes. */
record ArgumentCauses(PlanIndex index, Schemas schemas, Secrets secrets) {
  /**
   * An argument that is written goes first, then a known value, and last what the provider
   * computes.
   */
  ValuePath likeliest(ResourceChange change, List<ValuePath> paths) {
    return paths.stream()
        .min(
            Comparator.comparingInt(
                path -> lead(change, path) != null ? 0 : Changes.isUnknown(change, path) ? 2 : 1))
        .orElse(ValuePath.ROOT);
  }

  /** Why the part at {@code start}, or the first thing in it that differs, changes. */
  Answer explain(ResourceChange change, ValuePath start) {
    ValuePath path = Changes.narrow(change, start);
    Lead lead = lead(change, path);
    Range range = lead == null ? requireNonNull(index.block(change)).range() : lead.range();
    String name =
        Parts.spell(new ValuePath(path.steps().subList(0, Math.min(1, path.steps().size()))))
            + " of "
            + change.address().resource().config();
    Value after = Changes.plain(path, change.after());
    Answer cause =
        index.drift(change.address().instance()) instanceof ResourceChange drift
                && Changes.differs(drift, path)
                && Objects.equals(Changes.plain(path, drift.before()), after)
            ? Answer.drifted(index, drift)
            : lead == null
                ? Answer.root(
                    Kind.EDIT,
                    "the removal of " + name + ", or a new default in the provider",
                    range)
                : new Tracer(
                        index,
                        Changes.plain(path, change.before()),
                        after,
                        Changes.isUnknown(change, path))
                    .trace(lead, name);
    return cause.after(
        Changes.name(change, path) + " " + Changes.describe(change, path, secrets), range);
  }

  @Nullable Lead lead(ResourceChange change, ValuePath path) {
    return index.block(change) instanceof Resource block
        ? ArgumentText.lead(
            change.address().instance(),
            block,
            schemas.resource(change.provider().source(), change.address().name()).object(),
            path)
        : null;
  }
}
