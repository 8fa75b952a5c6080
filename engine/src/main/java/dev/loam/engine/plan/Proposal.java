package dev.loam.engine.plan;

import dev.loam.config.tree.Lifecycle;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.object.IgnoredChanges;
import dev.loam.engine.object.LiveObject;
import dev.loam.engine.object.Parts;
import dev.loam.engine.object.PlanRules;
import dev.loam.engine.object.ProposedState;
import dev.loam.model.provider.Provider;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A provider's plan for one object, held to the rules. It is made when planning, and again just
 * before applying.
 *
 * @param replacePaths the attributes that cannot change in place
 */
public record Proposal(LiveObject planned, List<ValuePath> replacePaths) {
  /**
   * {@code config} has its marks. For a create, {@code prior} is absent, though it may have private
   * data.
   */
  public static Proposal make(Subject subject, LiveObject prior, Value config) {
    ObjectSchema schema = subject.schema().object();
    Lifecycle lifecycle = subject.lifecycle();
    Value before = prior.remote().value();
    Value wanted = IgnoredChanges.inConfiguration(lifecycle, schema, before, config.unmarkedDeep());
    Provider.Planned answer =
        subject.accept(
            subject
                .provider()
                .plan(
                    subject.type(),
                    prior.remote(),
                    ProposedState.of(schema, before, wanted),
                    wanted,
                    subject.meta()));
    Value planned = answer.object().value();
    boolean whole = !planned.isNull() && planned.isKnown();
    if (!whole || !answer.legacy() || subject.logsBreaches()) {
      subject.accept(
          subject.blame(
              "Provider made an invalid plan",
              PlanRules.check(schema, before, wanted, planned),
              whole && answer.legacy()));
    }
    subject.accept(
        subject.blame(
            "Provider made an invalid plan", PlanRules.keptWriteOnly(schema, planned), false));
    if (answer.legacy()) {
      planned = IgnoredChanges.inLegacyPlan(lifecycle, before, planned);
    }

    List<ValuePath> sensitive =
        config.containsMarks() || prior.marked().containsMarks()
            ? sensitivePaths(lifecycle, prior, config, schema.writeOnlyPaths(wanted))
            : List.of();
    return new Proposal(
        LiveObject.of(subject.schema(), answer.object().withValue(planned), sensitive, false),
        PlanRules.forcingReplacement(schema, before, wanted, planned, answer.replacePaths()));
  }

  private static List<ValuePath> sensitivePaths(
      Lifecycle lifecycle, LiveObject prior, Value config, List<ValuePath> writeOnly) {
    Predicate<ValuePath> ignored = path -> prior.exists() && IgnoredChanges.covers(lifecycle, path);
    return Stream.concat(
            Parts.sensitivePaths(config).stream().filter(ignored.negate()),
            Parts.sensitivePaths(prior.marked()).stream().filter(ignored))
        .filter(path -> !Parts.within(path, writeOnly))
        .toList();
  }

  /** Whether the provider would leave the object as it is. */
  public boolean keeps(LiveObject prior) {
    return Parts.same(prior.remote().value(), planned.remote().value());
  }
}
