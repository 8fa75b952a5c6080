package dev.loam.engine.explain;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.engine.baseline.FactNames;
import dev.loam.engine.baseline.KeyPaths;
import dev.loam.engine.baseline.Past;
import dev.loam.engine.baseline.Past.Verdict;
import dev.loam.engine.eval.Upstreams;
import dev.loam.engine.object.Parts;
import dev.loam.engine.sketch.Sketch;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.explain.Explanation.Kind;
import dev.loam.model.explain.Explanation.Root;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.ResourceChange;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says whether the part of an object that a value uses has changed: in this plan, outside, or in an
 * earlier apply.
 */
record ObjectTracer(Tracer tracer) {
  static InstanceKey key(Repetition repetition, String key) {
    return repetition instanceof Repetition.Count
        ? new InstanceKey.Index(KeyPaths.position(key))
        : new InstanceKey.Name(key);
  }

  /** Inside one instance of a resource, for tracing one of its arguments. */
  EvaluationSite site(Sketch module, Resource block, InstanceKey key, Root edit) {
    return tracer.names.instance(
        module,
        block.repetition(),
        key,
        block.name().toString(),
        FactNames.repetition(new ConfigResource(module.address().path(), block.name())),
        edit);
  }

  Leads instances(Sketch module, Resource block, @Nullable String key) {
    return tracer.names.instances(
        module,
        block.repetition(),
        block.range(),
        block.name().toString(),
        FactNames.repetition(new ConfigResource(module.address().path(), block.name())),
        key);
  }

  void follow(Sketch module, Resource block, Demand demand, Range use, Leads found) {
    PlanIndex index = tracer.index;
    ResourceAddress resource = new ResourceAddress(module.address(), block.name());
    if (block.name().mode() == ResourceMode.EPHEMERAL) {
      found.add(
          Verdict.SECRET, new Root(Kind.DATA, "a new result from " + resource, block.range()));
      return;
    }
    boolean keyed = block.repetition().hasKeys();
    String key = keyed ? demand.first() : null;
    List<InstanceAddress> present =
        (key == null ? index.keys(resource).stream() : Stream.of(key(block.repetition(), key)))
            .map(resource::instance)
            .filter(address -> !index.plannedValue(address).isNull())
            .toList();
    Demand each = keyed ? demand.inner() : demand;
    if (!(block.repetition() instanceof Repetition.Single)
        && ((keyed && key == null) || present.isEmpty() || each.isMet())) {
      found.addAll(instances(module, block, key));
    }
    if (!each.isMet()) {
      present.forEach(address -> found.addAll(object(module, block, address, each, use)));
    }
  }

  private Leads object(
      Sketch module, Resource block, InstanceAddress address, Demand demand, Range use) {
    PlanIndex index = tracer.index;
    Past past = tracer.past;
    ResourceChange change = index.change(address);
    Value now = index.plannedValue(address);
    Value stored = index.storedValue(address);
    boolean unknown = demand.isUnknown(now);
    Verdict verdict =
        unknown
            ? Verdict.UNRECORDED
            : past.compare(
                FactNames.value(change == null ? address : change.previousAddress()),
                now,
                demand.path(),
                demand.depth());
    Leads leads = new Leads();
    if (verdict == Verdict.SAME) {
      return leads;
    }
    if (index.others.ofLink(address) instanceof OtherRoots.Upstream upstream
        && (demand.first() == null || "outputs".equals(demand.first()))) {
      Crossing.follow(upstream, demand.first() == null ? Demand.WHOLE : demand.inner(), use)
          .forEach(leads::add);
      if (leads.isSure()) {
        return leads;
      }
    }
    ValuePath path = demand.within(now);
    String uses = "It uses " + address + (path.isRoot() ? "" : "." + Parts.spell(path));
    boolean moves = verdict == Verdict.CHANGED || (!unknown && demand.differs(stored, now));
    if (change != null
        && change.action() != Action.NO_OP
        && (unknown
            || (moves && change.action() != Action.READ && demand.differs(change.before(), now)))) {
      return Leads.of(
          Answer.ask(change, path.isRoot() ? null : path)
              .after(
                  uses + (unknown ? ", which is not known until apply" : ", which changes"), use));
    }
    boolean noted = past.drifted(address, demand.path());
    if (!moves && past.isNewest() && !noted && past.has(FactNames.value(address))) {
      return leads;
    }
    Verdict since = moves ? Verdict.CHANGED : verdict;
    if (!address.name().isManaged()) {
      return result(module, block, address, demand, since).after(uses, use);
    }
    if (index.drift(address) instanceof ResourceChange drift
        && demand.differs(drift.before(), drift.after())) {
      return Leads.of(
          tracer
              .providers
              .drift(drift)
              .after(uses + ", which is no longer what the state recorded", use));
    }
    if (noted) {
      leads.add(
          since,
          new Root(
              Kind.DRIFT,
              "drift: " + address + " was changed outside loam, as an earlier run stored",
              block.range()));
    } else if (past.isKnown() && !past.isNewest()) {
      leads.add(
          since,
          new Root(
              Kind.PARTIAL_APPLY,
              "an earlier partial apply, which changed " + address + " and left out what uses it",
              block.range()));
    } else {
      leads.add(
          Answer.possible(
              Kind.PARTIAL_APPLY,
              "an earlier apply or refresh that changed " + address,
              block.range()));
    }
    return leads.after(uses + ", which is not what it was when this was last applied", use);
  }

  /** A data source that is asked something else is not itself the cause. */
  private Leads result(
      Sketch module, Resource block, InstanceAddress address, Demand demand, Verdict verdict) {
    PlanIndex index = tracer.index;
    ConfigResource config = address.resource().config();
    Expression text = index.texts.of(block);
    Leads asked =
        tracer.names.once(
            address.toString(),
            Demand.WHOLE,
            () ->
                tracer.trace(
                    site(module, block, address.key(), NameTracer.edit(config.toString())),
                    text,
                    FactNames.text(config),
                    Demand.WHOLE));
    boolean otherArguments =
        requireNonNull(index.texts.trees().items(text)).keySet().stream()
            .anyMatch(name ->
                Demand.WHOLE
                    .under(List.of(name))
                    .differs(index.storedValue(address), index.plannedValue(address)));
    Root root =
        new Root(
            Kind.DATA,
            "a new result from "
                + address
                + (Upstreams.isLink(address.name())
                        && "outputs".equals(demand.first())
                        && demand.inner().first() instanceof String output
                    ? ", another root's output " + output
                    : ""),
            block.range());
    Leads leads = new Leads();
    if (verdict != Verdict.CHANGED || otherArguments || asked.isSure()) {
      leads.addAll(asked);
    }
    if (!otherArguments && !asked.isSure()) {
      Leads provider = tracer.providers.otherView(block.provider());
      if (verdict == Verdict.CHANGED && provider.isSure()) {
        provider.add(verdict, root);
        leads.add(provider.doubt(block.range()));
      } else {
        leads.add(verdict, root);
      }
    }
    return leads;
  }
}
