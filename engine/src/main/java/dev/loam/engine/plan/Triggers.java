package dev.loam.engine.plan;

import dev.loam.config.tree.Lifecycle;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.StrictEvaluator;
import dev.loam.engine.object.IgnoredChanges;
import dev.loam.engine.object.Parts;
import dev.loam.engine.object.WrittenPaths;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Range;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.plan.ResourceChange;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.Objects;

/** Decides whether {@code replace_triggered_by} fires. */
record Triggers(PlannedChanges changes, StrictEvaluator evaluation) {
  /** Throws if an entry names something that the plan does not have, even for a new object. */
  boolean fire(Member member) {
    for (Lifecycle.Trigger trigger : member.block().lifecycle().replaceTriggeredBy()) {
      if (fires(member, trigger)) {
        return true;
      }
    }
    return false;
  }

  private boolean fires(Member member, Lifecycle.Trigger trigger) {
    ResourceAddress resource =
        new ResourceAddress(member.address().resource().module(), trigger.resource());
    if (trigger.key() == null && trigger.path().isRoot()) {
      if (!changes.mentions(resource)) {
        throw missing(trigger, "instance of " + resource);
      }
      return changes.isModified(resource);
    }
    InstanceKey key =
        trigger.key() == null
            ? InstanceKey.NONE
            : InstanceKey.of(evaluation.evaluate(trigger.key(), member.scope()));
    if (key == null
        || !(changes.get(resource.instance(key).current()) instanceof ResourceChange change)) {
      throw missing(trigger, resource + (key == null ? " with that key" : key.toString()));
    }
    ValuePath path = trigger.path();
    warn("replace_triggered_by", path, change.after(), trigger.range());
    return PlannedChanges.modifies(change)
        && (path.isRoot()
            || !Objects.equals(
                WrittenPaths.find(path, change.before()), WrittenPaths.find(path, change.after())));
  }

  /** Warns of the entries of {@code ignore_changes} that are spelt so that they match nothing. */
  void warnOfIdleEntries(Member member, Value config) {
    for (Lifecycle.Ignored ignored : member.block().lifecycle().ignoreChanges()) {

      if (!IgnoredChanges.isHeeded(ignored.path(), config.type())) {
        warn("ignore_changes", ignored.path(), config, ignored.range());
      }
    }
  }

  private void warn(String argument, ValuePath path, Value object, Range range) {
    ValuePath working = WrittenPaths.respell(path, object.type());
    if (!working.equals(path)) {
      evaluation
          .supervisor()
          .report(
              Diagnostic.warning(
                  "This entry of " + argument + " has no effect",
                  "Here a map's key takes brackets, and an object's attribute a dot. Write %s instead of %s."
                      .formatted(Parts.spell(working), Parts.spell(path)),
                  range));
    }
  }

  private static DiagnosticException missing(Lifecycle.Trigger trigger, String what) {
    return new DiagnosticException(
        Diagnostic.error(
            "Unknown instance in replace_triggered_by",
            "This plan has no " + what + ".",
            trigger.range()));
  }
}
