package dev.loam.engine.plan;

import dev.loam.config.tree.Import;
import dev.loam.config.tree.Resource;
import dev.loam.engine.eval.CheckLedger;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.Phase;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.move.Moves;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.plan.Importing;
import dev.loam.model.plan.PlanMode;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Plans one resource: its configured instances, and the stored objects that none of them claims.
 */
final class BlockPlanner {
  private record Job(Subject subject, Runnable work) {}

  private final Draft draft;
  private final Phase phase;
  private final ConfigResource address;
  private final Map<ObjectAddress, Moves.Placed> unclaimed = new LinkedHashMap<>();
  private final Map<InstanceAddress, Importer.Request> imports;
  private final List<Job> jobs = new ArrayList<>();

  BlockPlanner(Draft draft, ConfigResource address, List<Import> importBlocks) {
    this.draft = draft;
    this.phase = draft.phase;
    this.address = address;
    draft.moves.at(address).forEach(placed -> unclaimed.put(placed.address(), placed));
    imports =
        Importer.requests(
            phase, draft.request.mode() == PlanMode.NORMAL ? importBlocks : List.of());
  }

  boolean plan() {
    Resource block = phase.configuration().resource(address);
    if (block != null) {
      planMembers(block);
    }
    imports.forEach((instance, request) -> planUnmatchedImport(instance, request, block));
    boolean forget = block == null && draft.removals.forgets(address);
    for (Moves.Placed placed : unclaimed.values()) {
      if (!draft.selection.includes(placed.address().instance())) {
        continue;
      }
      if (!address.name().isManaged()) {
        draft.prior.remove(placed.address());
        continue;
      }
      // Without an instance, nothing but the state says which key the object was made with.
      ProviderAddress provider =
          block == null || block.providerKey() != null
              ? placed.object().provider()
              : block.provider();
      Subject subject = Subject.of(phase, placed.address(), provider);
      jobs.add(new Job(subject, () -> Deletions.planUnclaimed(draft, subject, placed, forget)));
    }
    return phase.slots().forEach(jobs, job -> job.subject().attempt(job.work()));
  }

  private void planMembers(Resource block) {
    boolean destroying = draft.request.mode() == PlanMode.DESTROY;
    Set<ConfigResource> holdingBack =
        address.name().mode() == ResourceMode.DATA
            ? phase.graph().holdingBack(address, block)
            : Set.of();
    CheckLedger.Owner owner = CheckLedger.Owner.of(address);
    List<Member> members = Member.expand(phase, address, block);
    if (!destroying) {
      phase.checks().reach(owner);
    }
    for (Member member : members) {
      InstanceAddress instance = member.address().instance();
      Moves.Placed placed = unclaimed.remove(member.address());
      Importing importing =
          imports.remove(instance) instanceof Importer.Request request
              ? request.importing()
              : draft.request.imports().get(instance) instanceof String id
                  ? new Importing(id, Value.NULL, null)
                  : null;
      // A destroy refreshes what it leaves alone as well, since providers may be configured from
      // it.
      if (destroying ? isOnlyDownstream(instance) : !draft.selection.includes(instance)) {
        member.recall(placed == null ? null : placed.object());
        continue;
      }
      if (!destroying) {
        phase.checks().expect(owner, instance.module(), instance.key());
      }
      jobs.add(
          new Job(
              member.subject(),
              switch (address.name().mode()) {
                case MANAGED -> () -> new InstancePlanner(draft, member, placed).plan(importing);
                case DATA -> () -> new DataPlanner(draft, member).plan(holdingBack);
                case EPHEMERAL -> member::open;
              }));
    }
  }

  /** A data source that a targeted destroy takes in only because it depends on a target. */
  private boolean isOnlyDownstream(InstanceAddress instance) {
    return address.name().mode() == ResourceMode.DATA
        && !draft.request.targets().isEmpty()
        && !draft.request.targets().excluding()
        && draft.selection.includes(instance);
  }

  private void planUnmatchedImport(
      InstanceAddress instance, Importer.Request request, @Nullable Resource block) {
    if (unclaimed.containsKey(instance.current()) || !draft.selection.includes(instance)) {
      return;
    }
    boolean generable =
        block == null && instance.module().isRoot() && instance.key().equals(InstanceKey.NONE);
    if (!generable || !draft.request.generateConfig()) {
      throw new DiagnosticException(
          Diagnostic.error(
              "Nothing to import into",
              "The configuration has no "
                  + instance
                  + "."
                  + (generable
                      ? " Write its resource block, or have one written with \"loam plan"
                          + " -generate-config-out=FILE\"."
                      : ""),
              request.block().targetRange()));
    }
    Subject subject = Subject.of(phase, instance.current(), request.block().provider());
    jobs.add(new Job(subject, () -> Generation.plan(draft, subject, request)));
  }
}
