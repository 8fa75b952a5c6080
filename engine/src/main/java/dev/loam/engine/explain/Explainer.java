package dev.loam.engine.explain;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.ActionTrigger;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Output;
import dev.loam.engine.select.Orphans;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.explain.ActionExplanation;
import dev.loam.model.explain.Explanation;
import dev.loam.model.explain.Review;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Invocation;
import dev.loam.model.plan.OutputChange;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.Schemas;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the chain of causes for each change in one plan. */
public final class Explainer {
  private static final int OBJECTS_IN_REVIEW = 6;

  private final Configuration configuration;
  private final PlanIndex index;
  private final ReferenceGraph graph;
  private final ArgumentCauses arguments;
  private final ActionCauses actions;
  private final Map<List<Object>, Answer> answers = new HashMap<>();
  private final Map<List<Object>, Explanation.Root> roots = new HashMap<>();

  /** Adds the plan's sensitive values to {@code secrets}, since a saved plan has told it none. */
  public Explainer(Configuration configuration, Plan plan, Schemas schemas, Secrets secrets) {
    this(configuration, plan, schemas, secrets, OtherRoots.NONE);
  }

  public Explainer(
      Configuration configuration, Plan plan, Schemas schemas, Secrets secrets, OtherRoots others) {
    this.configuration = configuration;
    index = new PlanIndex(configuration, plan, others);
    graph =
        Orphans.addedTo(
            ReferenceGraph.build(configuration, new Diagnostics()),
            configuration,
            plan.prior().objects());
    arguments = new ArgumentCauses(index, schemas, secrets);
    actions = new ActionCauses(index, graph, arguments);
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
              new Explanation.Step(invocation.action() + " will be invoked, as requested.", null)),
          new Explanation.Root(
              Explanation.Kind.FLAG,
              "-invoke=" + index.plan.targets().addresses().getFirst(),
              null));
    }
    ActionTrigger written =
        requireNonNull(configuration.resource(trigger.resource().resource().config()))
            .lifecycle()
            .actionTriggers()
            .get(trigger.block());
    Explanation cause = explain(requireNonNull(index.change(trigger.resource())));
    List<Explanation.Step> steps = new ArrayList<>();
    steps.add(
        new Explanation.Step(
            "%s will be invoked, because %s triggers it on %s%s."
                .formatted(
                    invocation.action(),
                    trigger.resource(),
                    trigger.moment().keyword(),
                    written.condition() == null ? "" : " and the trigger's condition is true"),
            written.actions().get(trigger.position()).range()));
    steps.addAll(cause.steps());
    return new ActionExplanation(invocation, steps, cause.root());
  }

  /** Only the root causes, for the plan's replacements. */
  public List<Explanation> replacements() {
    return index.plan.changes().stream()
        .filter(change -> change.action().isReplace())
        .map(change -> explain(change, 0))
        .toList();
  }

  public Review review() {
    List<ResourceChange> changes =
        index.plan.changes().stream().filter(ResourceChange::isChange).toList();
    return new Review(
        index.plan,
        changes.stream().map(change -> explain(change, OBJECTS_IN_REVIEW)).toList(),
        Dependencies.among(graph, changes));
  }

  Set<String> outputs() {
    return index.plan.outputs().keySet();
  }

  /**
   * The whole chain behind a part of a root output, if that changes, to an unknown or not as asked.
   */
  @Nullable Answer output(String name, List<ValuePath.Step> rest, boolean unknown) {
    if (!(index.plan.outputs().get(name) instanceof OutputChange change)
        || change.action() == Action.NO_OP) {
      return null;
    }
    ValuePath path = new ValuePath(rest);
    Value before = Changes.plain(path, change.before());
    Value after = Changes.plain(path, change.after());
    if (unknown != Changes.isUnknown(change.after(), path)
        || (!unknown && Objects.equals(before, after))) {
      return null;
    }
    Answer answer =
        index.configuration.root().outputs().get(name) instanceof Output output
            ? new Tracer(index, before, after, unknown).trace(output, rest)
            : Answer.root(Explanation.Kind.EDIT, "the removal of output." + name, null);
    while (answer instanceof Answer.Further further) {
      answer = answer(further.next()).after(further.steps());
    }
    return answer;
  }

  private Explanation explain(ResourceChange change, int mostObjects) {
    List<Explanation.Step> steps = new ArrayList<>();
    Question question = new Question(change, null);
    Explanation.Root root = rootOf(question);
    for (int i = 0; i < mostObjects && question != null; i++) {
      Answer answer = answer(question);
      steps.addAll(answer.steps());
      question = answer instanceof Answer.Further further ? further.next() : null;
    }
    return new Explanation(change, steps, question == null, root);
  }

  /** Each answer leads upstream in the reference graph, or to the whole object, so chains end. */
  private Explanation.Root rootOf(Question first) {
    List<List<Object>> passed = new ArrayList<>();
    Question question = first;
    Explanation.Root root = roots.get(question.key());
    while (root == null) {
      passed.add(question.key());
      switch (answer(question)) {
        case Answer.Final end -> root = end.root();
        case Answer.Further further -> {
          question = further.next();
          root = roots.get(question.key());
        }
      }
    }
    for (List<Object> key : passed) {
      roots.put(key, root);
    }
    return root;
  }

  private Answer answer(Question question) {
    ResourceChange change = question.change();
    return answers.computeIfAbsent(
        question.key(),
        _ -> {
          // What the configuration does not set changes because of the object's action.
          if (question.path() instanceof ValuePath path
              && (change.action() == Action.UPDATE || change.action().isReplace())
              && arguments.lead(change, path) != null) {
            return arguments.explain(change, path);
          }
          return actions.explain(change);
        });
  }
}
