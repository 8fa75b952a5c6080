package dev.loam.engine.apply;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Resource;
import dev.loam.engine.eval.BlockExpander;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.Recall;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.ResourceChange;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Gives the blocks of an apply their instances, before any of their operations starts. */
final class BlockValues {
  private final Configuration configuration;
  private final Plan plan;
  private final BlockExpander expander;
  private final Recall recall;
  private final Map<ObjectAddress, ResourceChange> changes = new HashMap<>();
  private final Map<ObjectAddress, Member> members = new ConcurrentHashMap<>();

  BlockValues(Configuration configuration, Plan plan, BlockExpander expander, Recall recall) {
    this.configuration = configuration;
    this.plan = plan;
    this.expander = expander;
    this.recall = recall;
    plan.changes().forEach(change -> changes.put(change.address(), change));
  }

  /** Each instance has its planned value, or its stored one if the plan leaves it out. */
  void expand(ConfigResource address) {
    if (!(configuration.resource(address) instanceof Resource block)) {
      return;
    }
    for (Member member : expander.expand(address.module(), block)) {
      ResourceChange change = changes.get(member.address());
      if (change != null && !change.after().isNull()) {
        members.put(member.address(), member);
        member.subject().hide(change.after());
        member.publish(change.after());
      } else if (plan.complete()
          && (change != null || !plan.prior().objects().containsKey(member.address()))) {
        throw differentInstances(member.address());
      }
    }
    recall.objects(address, stored -> !changes.containsKey(stored));
  }

  Member member(ObjectAddress address) {
    Member member = members.get(address);
    if (member == null) {
      throw differentInstances(address);
    }
    return member;
  }

  private static DiagnosticException differentInstances(ObjectAddress address) {
    return new DiagnosticException(
        "Instances changed since the plan",
        "The plan and the configuration now disagree on whether "
            + address
            + " exists. A file that its count or for_each reads may have changed. Plan again.");
  }
}
