package dev.loam.engine.retry;

import dev.loam.engine.object.Consistency;
import dev.loam.engine.object.Violation;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.Event;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Invocation;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The approved changes that an apply did not get done. */
public final class Remainder {
  private record Task(ObjectAddress address, Event.Operation operation) {}

  private final Map<ObjectAddress, ResourceChange> approved = new HashMap<>();
  private final Set<Task> left = new HashSet<>();
  private final NameMap<String> functionResults;
  private final Map<Object, ApplyAccount.Invoked> actions = new HashMap<>();

  public Remainder(Plan plan, ApplyAccount account) {
    functionResults = plan.functionResults();
    account.actions().forEach(each -> actions.put(each.invocation().key(), each));
    plan.changes().forEach(change -> approved.put(change.address(), change));
    account.failed().forEach(step -> left.add(new Task(step.address(), step.operation())));
    account.notAttempted().forEach(step -> left.add(new Task(step.address(), step.operation())));
  }

  /** The replacements still to come whose flag or trigger a new plan would not see. */
  public List<InstanceAddress> replacements() {
    return approved.values().stream()
        .filter(change ->
            (change.reason() == Reason.REPLACE_BY_REQUEST
                    || change.reason() == Reason.REPLACE_BY_TRIGGERS)
                && isLeft(change.address(), Event.Operation.CREATE))
        .map(change -> change.address().instance())
        .sorted()
        .toList();
  }

  /**
   * The new plan without the actions that have run, and with those that its changes no longer
   * trigger.
   */
  public Plan withActionsLeft(Plan next) {
    Map<Object, Invocation> wanted = new HashMap<>();
    next.invocations().forEach(invocation -> wanted.put(invocation.key(), invocation));
    actions.forEach((key, earlier) -> {
      switch (earlier.fate()) {
        case DONE, FAILED, UNANSWERED -> wanted.remove(key);
        case DUE -> wanted.putIfAbsent(key, earlier.invocation());
        case NOT_STARTED -> {}
      }
    });
    return next.withInvocations(List.copyOf(wanted.values()));
  }

  /** A sentence for each change in a new plan that goes beyond these. */
  public List<String> excess(Plan next) {
    List<String> excess = new ArrayList<>();
    for (ResourceChange change : next.changes()) {
      if (objection(change) instanceof String objection) {
        excess.add(change.address() + " " + objection);
      }
    }
    for (Invocation invocation : next.invocations()) {
      if (!(actions.get(invocation.key()) instanceof ApplyAccount.Invoked approvedAction)) {
        excess.add(invocation + " would be invoked");
      } else if (!Consistency.check(approvedAction.invocation().config(), invocation.config())
          .isEmpty()) {
        excess.add(invocation + " would get other arguments");
      }
    }
    if (next.functionResults().entrySet().stream()
        .anyMatch(call ->
            !call.getValue()
                .equals(functionResults.getOrDefault(call.getKey(), call.getValue())))) {
      excess.add("a file that the approved plan read has changed");
    }
    return excess;
  }

  private @Nullable String objection(ResourceChange change) {
    if (change.moved() || change.importing() != null) {
      return "would be " + (change.moved() ? "moved" : "imported");
    }
    ObjectAddress address = change.address();
    ResourceChange old = approved.get(address);
    boolean replacing =
        old != null && old.action().isReplace() && isLeft(address, Event.Operation.CREATE);
    return switch (change.action()) {
      case NO_OP, READ -> null;
      case DELETE ->
          isLeft(address, Event.Operation.DELETE) && !replacing ? null : "would be destroyed";
      case FORGET -> isLeft(address, Event.Operation.FORGET) ? null : "would be forgotten";
      case CREATE ->
          old != null && isLeft(address, Event.Operation.CREATE)
              ? otherValues(old, change)
              : "would be created";
      case UPDATE ->
          old != null && (replacing || isLeft(address, Event.Operation.UPDATE))
              ? (replacing ? otherValues(old, change) : otherUpdate(old, change))
              : "would be updated";
      case DELETE_THEN_CREATE, CREATE_THEN_DELETE ->
          old != null && replacing && replacesSameObject(old, change)
              ? otherValues(old, change)
              : "would be replaced"
                  + (change.reason() == Reason.REPLACE_BECAUSE_TAINTED
                      ? ", since the failure left it tainted"
                      : "");
    };
  }

  /**
   * A create that failed halfway leaves another object in the place of the one that was approved.
   */
  private boolean replacesSameObject(ResourceChange old, ResourceChange change) {
    if (old.action() != change.action()) {
      return false;
    }
    return change.action() == Action.DELETE_THEN_CREATE
        ? isLeft(change.address(), Event.Operation.DELETE)
        : change.reason() != Reason.REPLACE_BECAUSE_TAINTED || old.before().equals(change.before());
  }

  private boolean isLeft(ObjectAddress address, Event.Operation operation) {
    return left.contains(new Task(address, operation));
  }

  private static @Nullable String otherValues(ResourceChange old, ResourceChange change) {
    List<Violation> violations = Consistency.check(old.after(), change.after());
    return violations.isEmpty() ? null : "would get other values: " + violations.getFirst();
  }

  /** The same result is not enough: the update must not also undo what changed in the meantime. */
  private static @Nullable String otherUpdate(ResourceChange old, ResourceChange change) {
    Set<String> attributes = changedAttributes(change);
    attributes.removeAll(changedAttributes(old));
    return attributes.isEmpty()
        ? otherValues(old, change)
        : "would also change " + String.join(", ", attributes);
  }

  private static Set<String> changedAttributes(ResourceChange change) {
    NameMap<Value> before = change.before().unmarkedDeep().entries();
    Set<String> names = new TreeSet<>();
    change
        .after()
        .unmarkedDeep()
        .entries()
        .forEach((name, value) -> {
          if (!value.equals(before.get(name))) {
            names.add(name);
          }
        });
    return names;
  }
}
