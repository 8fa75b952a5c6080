package dev.loam.engine.apply;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Resource;
import dev.loam.engine.eval.BlockExpander;
import dev.loam.engine.eval.Frame;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.Recall;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.ResourceChange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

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

  /**
   * Each instance has its planned value, or its stored one if the plan leaves it out.
   *
   * @param mayLookEarly if given, the only references that may read a value before it is final
   */
  List<Member> expand(
      ConfigResource address, List<Frame> within, @Nullable Predicate<Traversal> mayLookEarly) {
    if (!(configuration.resource(address) instanceof Resource block)) {
      return List.of();
    }
    List<Member> all = expander.expand(within, block);
    for (Member member : all) {
      ResourceChange change = changes.get(member.address());
      if (change != null && !change.after().isNull()) {
        members.put(member.address(), member);
        member.subject().hide(change.after());
        member.publish(change.after());
        if (mayLookEarly != null && change.action() != Action.NO_OP) {
          member.instances().await(member.scope().key(), mayLookEarly);
        }
      } else if (plan.complete()
          && (change != null || !plan.prior().objects().containsKey(member.address()))) {
        throw differentInstances(member.address());
      }
    }
    recall.objects(address, within, stored -> !changes.containsKey(stored));
    return all;
  }

  @Nullable Member find(ObjectAddress address) {
    return members.get(address);
  }

  void replace(Member member) {
    members.put(member.address(), member);
  }

  /** Lets what was left unfinished be read. */
  void release() {
    members.values().forEach(member -> member.instances().release());
  }

  Member member(ObjectAddress address) {
    Member member = members.get(address);
    if (member == null) {
      throw differentInstances(address);
    }
    return member;
  }

  static DiagnosticException differentInstances(ObjectAddress address) {
    return new DiagnosticException(
        "Instances changed since the plan",
        "The plan and the configuration now disagree on whether "
            + address
            + " exists. A file that its count or for_each reads may have changed. Plan again.");
  }
}
