package dev.loam.engine.explain;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.tree.ActionTrigger;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Output;
import dev.loam.engine.baseline.FactNames;
import dev.loam.engine.baseline.Past;
import dev.loam.engine.select.Orphans;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.model.explain.ActionExplanation;
import dev.loam.model.explain.Explanation;
import dev.loam.model.explain.Explanation.Kind;
import dev.loam.model.explain.Explanation.Root;
import dev.loam.model.explain.Review;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Invocation;
import dev.loam.model.plan.OutputChange;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.Schemas;
import dev.loam.values.Value;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the chains of causes for each change in one plan. For one thread. */
public final class Explainer {
  private static final int OBJECTS_IN_REVIEW = 6;

  private final PlanIndex index;
  private final ReferenceGraph graph;
  private final Tracers tracers;
  private final Chains chains;

  /**
   * Adds the plan's sensitive values to {@code secrets}, since a saved plan has told it none.
   *
   * @param early gives the functions and the workspace
   */
  public Explainer(
      Configuration configuration,
      Plan plan,
      Schemas schemas,
      Secrets secrets,
      LoadOptions.Early early,
      OtherRoots others) {
    index = new PlanIndex(configuration, plan, schemas, secrets, early, others);
    graph =
        Orphans.addedTo(
            ReferenceGraph.build(configuration, new Diagnostics()),
            configuration,
            plan.prior().objects());
    tracers = new Tracers(index);
    ActionCauses actions = new ActionCauses(index, graph, tracers);
    chains =
        new Chains(question -> {
          try {
            return actions.explain(question);
          } catch (StackOverflowError e) {
            // Names are worked out on demand here, so thousands in a row are too many.
            return new Leads().settled(index.place(question.change().address().instance()));
          } catch (RuntimeException e) {
            // The plan is sound without this cause, and so are the other causes.
            return List.of(
                Answer.root(
                    Kind.UNKNOWN,
                    "something that loam cannot tell, because of a fault of its own ("
                        + e.getClass().getSimpleName()
                        + "); please report it",
                    null));
          }
        });
    for (ResourceChange change : plan.changes()) {
      secrets.add(change.before());
      secrets.add(change.after());
    }
    configuration
        .root()
        .variables()
        .forEach((name, variable) ->
            secrets.add(
                plan.variables().getOrDefault(name, Value.NULL).withMarks(variable.marks())));
  }

  public Explanation explain(ResourceChange change) {
    return explain(change, Integer.MAX_VALUE);
  }

  public ActionExplanation explain(Invocation invocation) {
    if (!(invocation.trigger() instanceof Invocation.Trigger trigger)) {
      return new ActionExplanation(
          invocation,
          List.of(
              new Explanation.Chain(
                  List.of(
                      new Explanation.Step(
                          invocation.action() + " will be invoked, as requested.", null)),
                  new Root(
                      Kind.FLAG, "-invoke=" + index.plan.targets().addresses().getFirst(), null))));
    }
    ActionTrigger written =
        requireNonNull(index.configuration.resource(trigger.resource().resource().config()))
            .lifecycle()
            .actionTriggers()
            .get(trigger.block());
    Answer first =
        Answer.ask(requireNonNull(index.change(trigger.resource())), null)
            .after(
                "%s will be invoked, because %s triggers it on %s%s."
                    .formatted(
                        invocation.action(),
                        trigger.resource(),
                        trigger.moment().keyword(),
                        written.condition() == null ? "" : " and the trigger's condition is true"),
                written.actions().get(trigger.position()).range());
    return new ActionExplanation(invocation, whole(List.of(first)));
  }

  /** Only the root causes, for the plan's replacements. */
  public List<Explanation> replacements() {
    return index.plan.changes().stream()
        .filter(change -> change.action().isReplace())
        .map(change -> explain(change, 0))
        .toList();
  }

  public Review review() {
    List<ResourceChange> changes = index.plan.shownChanges();
    return new Review(
        index.plan,
        changes.stream().map(change -> explain(change, OBJECTS_IN_REVIEW)).toList(),
        Dependencies.among(graph, changes));
  }

  Set<String> outputs() {
    return index.plan.outputs().keySet();
  }

  /** Null unless that part of a root output changes. */
  @Nullable OutputChange changed(String name, Demand demand) {
    return index.plan.outputs().get(name) instanceof OutputChange change
            && change.action() != Action.NO_OP
            && (demand.isUnknown(change.after()) || demand.differs(change.before(), change.after()))
        ? change
        : null;
  }

  List<Explanation.Chain> output(String name, OutputChange change, Demand demand) {
    if (!(index.configuration.root().outputs().get(name) instanceof Output output)) {
      return whole(List.of(Answer.root(Kind.EDIT, "the removal of output." + name, null)));
    }
    if (index.plan.mode() == PlanMode.DESTROY) {
      return whole(List.of(Answer.root(Kind.FLAG, "-destroy, or the destroy command", null)));
    }
    Past past = index.pasts.ofOutput(name, change.before());
    if (!past.isKnown()
        && change.before().isNull()
        && !index.pasts.all().isEmpty()
        && !index
            .pasts
            .all()
            .getFirst()
            .has(FactNames.text(new Node.Result(ModulePath.ROOT, name)))) {
      return whole(
          List.of(Answer.root(Kind.EDIT, "an edit that added output." + name, output.range())));
    }
    Leads leads = new Leads();
    leads.addAll(
        tracers
            .since(past)
            .names
            .output(
                requireNonNull(index.planned.module(ModuleInstance.ROOT)),
                output,
                demand.isMet() ? Demand.WHOLE : demand));
    leads.eliminate();
    return whole(leads.settled(output.range()));
  }

  private List<Explanation.Chain> whole(List<Answer> answers) {
    return chains.from(answers).stream().map(link -> link.chain(Integer.MAX_VALUE)).toList();
  }

  private Explanation explain(ResourceChange change, int mostObjects) {
    // The first link is only the question.
    List<Chains.Link> links =
        chains.from(List.of(Answer.ask(change, null))).stream()
            .map(link -> requireNonNull(link.next()))
            .toList();
    Chains.Link first = links.getFirst();
    return new Explanation(
        change,
        first.chain(mostObjects).steps(),
        first.endsWithin(mostObjects),
        first.root(),
        links.stream()
            .skip(1)
            .map(link -> link.chain(mostObjects == Integer.MAX_VALUE ? mostObjects : 0))
            .toList());
  }
}
