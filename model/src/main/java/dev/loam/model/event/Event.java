package dev.loam.model.event;

import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.Importing;
import dev.loam.model.plan.Invocation;
import dev.loam.values.Value;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Progress on one object. Values carry their marks, so that a view can keep secrets. */
public sealed interface Event {
  ObjectAddress address();

  /** A replacement is a create and a delete. */
  enum Operation {
    REFRESH,
    IMPORT,
    READ,
    CREATE,
    UPDATE,
    DELETE,
    FORGET,
    OPEN,
    RENEW,
    CLOSE,
    INVOKE
  }

  /**
   * An operation began.
   *
   * @param value the object so far, which is null for a create; for an import, its id or identity
   */
  record Started(ObjectAddress address, Operation operation, Value value) implements Event {}

  record Finished(ObjectAddress address, Operation operation, Value value, Duration elapsed)
      implements Event {}

  record Failed(ObjectAddress address, Operation operation, Duration elapsed) implements Event {}

  /** The provider put the operation off until a later round. */
  record PutOff(ObjectAddress address, Operation operation) implements Event {}

  /** Progress on an action. */
  sealed interface OfAction extends Event {
    Invocation invocation();

    @Override
    default ObjectAddress address() {
      return invocation().action().current();
    }
  }

  record ActionStarted(Invocation invocation) implements OfAction {}

  record ActionProgress(Invocation invocation, String message) implements OfAction {}

  record ActionEnded(Invocation invocation, @Nullable String error) implements OfAction {}

  /** An apply put an object that the plan imported into the state. */
  record Adopted(ObjectAddress address, Importing importing) implements Event {}

  record ProvisionerStarted(ObjectAddress address, String provisioner) implements Event {}

  record ProvisionerOutput(ObjectAddress address, String provisioner, String line)
      implements Event {}

  record ProvisionerEnded(ObjectAddress address, String provisioner, boolean succeeded)
      implements Event {}
}
