package dev.loam.engine.explain;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.ProviderBlock;
import dev.loam.config.tree.Resource;
import dev.loam.engine.baseline.BlockTexts;
import dev.loam.engine.baseline.FactNames;
import dev.loam.engine.baseline.KeyPaths;
import dev.loam.engine.baseline.Past;
import dev.loam.engine.baseline.Past.Verdict;
import dev.loam.engine.sketch.Sketch;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.explain.Explanation;
import dev.loam.model.explain.Explanation.Kind;
import dev.loam.model.explain.Explanation.Root;
import dev.loam.model.plan.ResourceChange;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says why some attributes of one object change. */
final class ArgumentCauses {
  private static final int MOST_IN_AN_ATTRIBUTE = 20;

  private final PlanIndex index;
  private final Tracer tracer;
  private final Past past;
  private final ResourceChange change;
  private final InstanceAddress address;
  private final Resource block;
  private final Expression text;
  private final @Nullable Sketch module;
  private final Map<List<Object>, Value> evaluated = new HashMap<>();

  /** The causes that are sure. */
  private final Leads causes = new Leads();

  /** What may explain the written arguments that nothing sure does. */
  private final Leads open = new Leads();

  /** What may explain the attributes that the provider fills in, should nothing else. */
  private final Leads filled = new Leads();

  ArgumentCauses(Tracer tracer, ResourceChange change) {
    this.tracer = tracer;
    this.change = change;
    index = tracer.index;
    past = tracer.past;
    address = change.address().instance();
    block = requireNonNull(index.block(change));
    text = index.texts.of(block);
    module = index.planned.module(address.module());
  }

  /** Whether the configuration gives that part its value. */
  boolean isWritten(ValuePath path) {
    return configured(index.planned, path) instanceof Value value && !value.isNull();
  }

  private @Nullable Value configured(Outlook outlook, ValuePath path) {
    List<String> keys = KeyPaths.of(path);
    if (keys.isEmpty() || !(argument(keys.getFirst()) instanceof Expression argument)) {
      return null;
    }
    return KeyPaths.find(
        evaluated.computeIfAbsent(
            List.of(outlook, keys.getFirst()),
            _ ->
                outlook.module(address.module()) instanceof Sketch there
                    ? Sketch.evaluate(
                        argument, outlook.scope(there, block.repetition(), address.key()))
                    : Value.DYNAMIC),
        KeyPaths.rest(keys));
  }

  private @Nullable Expression argument(String name) {
    return requireNonNull(index.texts.trees().items(text)).get(name);
  }

  List<Answer> explain(List<ValuePath> starts) {
    List<ValuePath> paths =
        starts.stream()
            .flatMap(start ->
                KeyPaths.differences(change.before(), change.after(), start).stream()
                    .limit(MOST_IN_AN_ATTRIBUTE))
            .toList();
    // What the provider has yet to compute follows from the rest, if there is any.
    List<ValuePath> telling =
        paths.stream().filter(path -> !Changes.isUnknown(change, path) || isWritten(path)).toList();
    List<ValuePath> all = !telling.isEmpty() ? telling : !paths.isEmpty() ? paths : starts;
    all.forEach(this::trace);
    List<Answer> answers = new ArrayList<>(causes.sure());
    if (answers.isEmpty()) {
      return besides(all.getFirst());
    }
    if (!open.isEmpty()) {
      answers.add(
          open.doubt(block.range()).after("Something else about it changes too", block.range()));
    }
    return answers;
  }

  private void trace(ValuePath path) {
    List<String> keys = KeyPaths.of(path);
    if (keys.isEmpty() || module == null) {
      open.add(
          Answer.possible(Kind.UNKNOWN, "whatever " + address + " is made from", block.range()));
      return;
    }
    String name = keys.getFirst();
    ConfigResource config = address.resource().config();
    boolean misread = isMisread(keys);
    boolean written =
        !misread
            && (isWritten(path)
                || (Changes.plain(path, change.after()) == null
                    && !Changes.isUnknown(change, path)));
    Root edit =
        argument(name) == null
            ? new Root(Kind.EDIT, "an edit that removed " + name + " of " + config, null)
            : NameTracer.edit(name + " of " + config);
    Leads leads =
        tracer.trace(
            tracer.objects.site(module, block, address.key(), edit),
            text,
            FactNames.text(config),
            Demand.WHOLE.under(keys));
    if (!Changes.isUnknown(change, path)) {
      leads.dropUnknowns();
    }
    boolean whole = weigh(path, leads);
    if (!written
        && index.settings(change.provider().source()).contains(ProviderTracer.settingFor(name))) {
      leads.addAll(tracer.providers.setting(change.provider(), ProviderTracer.settingFor(name)));
    }
    if (!misread && index.drift(address) instanceof ResourceChange drift && drifts(drift, keys)) {
      whole &=
          leads.isSure()
              || Changes.isUnknown(change, path)
              || KeyPaths.alike(
                  KeyPaths.find(drift.before(), keys), KeyPaths.find(change.after(), keys));
      leads.add(tracer.providers.drift(drift));
    } else if (!misread && past.drifted(change.previousAddress(), keys)) {
      leads.add(
          Answer.root(
              Kind.DRIFT,
              "drift: " + address + " was changed outside loam, as an earlier run stored",
              block.range()));
    }
    if (written && !leads.isSure() && past.isKnown() && !reconfigured().isSure()) {
      leads.eliminate();
    }
    Leads told = leads.after(describe(path), place(keys));
    if (told.isSure()) {
      told.sure().forEach(causes::add);
    }
    if (!told.isSure() || (!whole && !past.isKnown())) {
      (written ? open : filled).addPossible(told);
    }
  }

  private String describe(ValuePath path) {
    return Changes.name(change, path) + " " + Changes.describe(change, path, index.secrets);
  }

  /** Of as much of the path as is written out. */
  private Range place(List<String> keys) {
    return tracer.names.place(text, Demand.WHOLE.under(keys));
  }

  private static boolean drifts(ResourceChange drift, List<String> keys) {
    return !KeyPaths.alike(KeyPaths.find(drift.before(), keys), KeyPaths.find(drift.after(), keys));
  }

  /**
   * A provider takes for an object's own tags all those that are not its defaults, so new defaults
   * look like drift.
   */
  private boolean isMisread(List<String> keys) {
    List<String> gathered = KeyPaths.join(List.of("tags_all"), KeyPaths.rest(keys));
    return keys.getFirst().equals("tags")
        && KeyPaths.child(change.before(), "tags_all") != null
        && ((index.drift(address) instanceof ResourceChange drift && drifts(drift, keys))
            ? !drifts(drift, gathered)
            : past.drifted(address, keys) && !past.drifted(address, gathered));
  }

  /**
   * Evaluates the argument over the objects as they were stored. If it is no different, their
   * changes are not the cause. Says whether they may be all of it.
   */
  private boolean weigh(ValuePath path, Leads leads) {
    if (!leads.isSure()
        || Changes.isUnknown(change, path)
        || !(configured(index.stored, path) instanceof Value old)
        || !old.isWhollyKnown()) {
      return true;
    }
    if (configured(index.planned, path) instanceof Value now
        && old.unmarkedDeep().equals(now.unmarkedDeep())) {
      leads.drop(answer ->
          answer instanceof Answer.Further
              || (!past.isKnown()
                  && answer instanceof Answer.Final end
                  && (end.root().kind() == Kind.DRIFT || end.root().kind() == Kind.DATA)));
      return true;
    }
    return KeyPaths.key(old) == null || KeyPaths.alike(old, path.find(index.storedValue(address)));
  }

  /** What else about the block, or about its provider, is not what it was. */
  private Leads reconfigured() {
    ConfigResource config = address.resource().config();
    Leads leads = new Leads();
    if (past.compare(FactNames.ignored(config), BlockTexts.ignored(block)) == Verdict.CHANGED) {
      leads.add(
          Verdict.CHANGED,
          tracer.within(
              config.module(),
              new Root(Kind.EDIT, "an edit to ignore_changes of " + config, block.range())));
    }
    if (past.compare(FactNames.provider(config), Value.of(block.provider().toString()))
        == Verdict.CHANGED) {
      leads.add(
          Answer.root(
              Kind.PROVIDER,
              "another provider configuration for " + config,
              block.providerRange()));
    }
    leads.addAll(tracer.providers.otherView(change.provider()));
    return leads;
  }

  /** No argument is known to have changed. */
  private List<Answer> besides(ValuePath path) {
    List<Explanation.Step> steps =
        new ArrayList<>(List.of(new Explanation.Step(describe(path), place(KeyPaths.of(path)))));
    Leads others = reconfigured();
    if (change.importing() != null) {
      return List.of(
          Answer.root(
                  Kind.EDIT,
                  "an import block, whose object differs from the configuration",
                  block.range())
              .after(steps));
    }
    if (change.moved() && !change.previousAddress().key().equals(address.key())) {
      others.add(
          Answer.root(Kind.EDIT, "its move from " + change.previousAddress(), block.range()));
    }
    if (past.isKnown() && open.isEmpty() && others.sure().size() == 1) {
      return List.of(others.sure().getFirst().after(steps));
    }
    Leads all = new Leads();
    all.addAll(open);
    all.addAll(filled);
    all.addAll(others);
    if (!change.provider().source().isBuiltIn() && (open.isEmpty() || !past.isKnown())) {
      Range place =
          index.configuration.provider(change.provider()) instanceof ProviderBlock provider
              ? provider.range()
              : null;
      all.add(
          Answer.possible(
              Kind.PROVIDER,
              past.isKnown()
                  ? "the provider's own choice, or a setting of it that is secret or comes from the"
                      + " environment"
                  : "the provider's configuration or version",
              place));
    }
    // The built-in provider's objects exist only in the state, so nothing else can change them.
    if (change.provider().source().isBuiltIn()
        && !past.isKnown()
        && all.doubt(null) instanceof Answer.Final(var _, Root doubt)
        && doubt.possible().size() == 1
        && doubt.possible().getFirst().kind() == Kind.EDIT) {
      return List.of(new Answer.Final(steps, doubt.possible().getFirst()));
    }
    if (!past.isKnown() && !change.provider().source().isBuiltIn()) {
      all.add(
          Answer.possible(
              Kind.DRIFT,
              "a change outside loam that an earlier refresh or import stored",
              block.range()));
    }
    if (!past.isKnown()) {
      steps.add(new Explanation.Step(Changes.NO_RECORD, null));
    }
    return List.of(all.doubt(place(KeyPaths.of(path))).after(steps));
  }
}
