package dev.loam.engine.plan;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReadWaits;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Dialect;
import dev.loam.engine.eval.DataRead;
import dev.loam.engine.eval.Ephemerals;
import dev.loam.engine.eval.LinkRead;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.Upstreams;
import dev.loam.engine.object.LiveObject;
import dev.loam.engine.object.Parts;
import dev.loam.engine.object.ProposedState;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.provider.DeferredException;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Reads a data source or opens an ephemeral resource now, or puts that off until apply. */
final class ReadPlanner {
  private final ReferenceGraph graph;
  private final Configuration configuration;
  private final PriorState prior;
  private final PlannedChanges changes;
  private final Ephemerals ephemerals;
  private final Upstreams upstreams;
  private final Set<ConfigResource> changingLinks = ConcurrentHashMap.newKeySet();
  private final Map<ConfigResource, Set<ConfigResource>> awaited = new ConcurrentHashMap<>();

  ReadPlanner(
      ReferenceGraph graph,
      Configuration configuration,
      PriorState prior,
      PlannedChanges changes,
      Ephemerals ephemerals,
      Upstreams upstreams) {
    this.upstreams = upstreams;
    this.graph = graph;
    this.configuration = configuration;
    this.prior = prior;
    this.changes = changes;
    this.ephemerals = ephemerals;
  }

  /** Only OpenTofu has an ephemeral resource wait for changes, as a data source does. */
  List<InstanceStep> steps(ConfigResource address, Rosters.Roster roster) {
    return roster.steps(
        seat -> {
          if (address.name().mode() == ResourceMode.DATA) {
            plan(address, seat);
          } else {
            ephemerals.open(
                seat.member(),
                configuration.dialect() == Dialect.OPENTOFU && waits(address, seat.member()));
          }
        },
        _ -> {});
  }

  /** Whether something that the instance waits for has a change pending. */
  boolean waits(ConfigResource address, Member member) {
    return changes.holdBack(
        awaited.computeIfAbsent(address, _ -> ReadWaits.resources(graph, address, member.block())),
        member.address().resource().module());
  }

  /** A reader with conditions waits for everything upstream, which may be in another root. */
  private boolean waitsForOtherRoots(ConfigResource address, Member member) {
    return upstreams.holdsReads()
        || (!changingLinks.isEmpty()
            && member.block().lifecycle().hasConditions()
            && graph.upstream(new Node.Block(address)).stream().anyMatch(changingLinks::contains));
  }

  private void plan(ConfigResource address, Rosters.Seat seat) {
    Member member = seat.member();
    member.checkPreconditions();
    Value config = member.configuration();
    LinkRead link = LinkRead.of(member.subject(), config);
    if (link != null && link.changing()) {
      changingLinks.add(address);
    }
    if (link != null && !link.value().isWhollyKnown()) {
      defer(
          seat,
          member
              .subject()
              .schema()
              .object()
              .markSensitive(link.value(), Parts.sensitivePaths(config)),
          Reason.READ_BECAUSE_DEPENDENCY_PENDING);
    } else if (!config.isWhollyKnown()) {
      defer(seat, unread(member, config), Reason.READ_BECAUSE_CONFIG_UNKNOWN);
    } else if (link == null && (waits(address, member) || waitsForOtherRoots(address, member))) {
      defer(seat, unread(member, config), Reason.READ_BECAUSE_DEPENDENCY_PENDING);
    } else if (member.block().check() == null) {
      read(member, config);
    } else {
      readForCheck(member, config);
      addRead(seat, Reason.READ_BECAUSE_CHECK_NESTED);
    }
    member.checkPostconditions(member.value());
  }

  void read(Member member, Value config) {
    DataRead read = new DataRead(member.subject(), config);
    LiveObject result = read.run();
    prior.objects.put(member.address(), read.store(result));
    member.publish(result.marked());
  }

  /** A check's data source never stops a run, and looks again once the changes are made. */
  private void readForCheck(Member member, Value config) {
    try {
      read(member, config);
    } catch (DeferredException e) {
      throw e;
    } catch (DiagnosticException e) {
      member.failCheck(e);
      prior.objects.put(member.address(), new DataRead(member.subject(), config).unanswered());
      member.publish(unread(member, config));
    }
  }

  private void defer(Rosters.Seat seat, Value planned, Reason reason) {
    Member member = seat.member();
    member.publish(planned);
    prior.objects.remove(member.address());
    addRead(seat, reason);
  }

  private static Value unread(Member member, Value config) {
    ObjectSchema schema = member.subject().schema().object();
    return schema.markSensitive(
        ProposedState.deferredRead(schema, config.unmarkedDeep()), Parts.sensitivePaths(config));
  }

  private void addRead(Rosters.Seat seat, Reason reason) {
    Member member = seat.member();
    changes.add(
        ResourceChange.of(
            member.address(),
            seat.stored() == null ? member.address().instance() : seat.stored().previous(),
            member.subject().providerAddress(),
            Action.READ,
            reason,
            member.subject().nothing(),
            member.value()));
  }
}
