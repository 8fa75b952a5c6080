package dev.loam.engine.apply;

import dev.loam.engine.task.Supervisor;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.provider.NoAnswerException;
import dev.loam.model.state.Edit;
import dev.loam.model.state.Intent;
import dev.loam.model.state.Recorder;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The state as an apply changes it. Nothing is asked of a provider until the recorder has the
 * intent.
 */
final class Ledger {
  private final Supervisor supervisor;
  private final Recorder recorder;
  private final Map<ObjectAddress, StoredObject> objects;
  private final Set<ObjectAddress> unsettled = ConcurrentHashMap.newKeySet();
  private final Set<ObjectAddress> changed = ConcurrentHashMap.newKeySet();

  Ledger(Supervisor supervisor, State prior, Recorder recorder) {
    this.supervisor = supervisor;
    this.recorder = recorder;
    this.objects = new ConcurrentHashMap<>(prior.objects());
  }

  Map<ObjectAddress, StoredObject> objects() {
    return objects;
  }

  /** Notes that a create or an update is complete, whatever its postconditions say. */
  void noteChanged(ObjectAddress address) {
    changed.add(address);
  }

  boolean hasChanged(ObjectAddress address) {
    return changed.contains(address);
  }

  /** Whether a change was asked for and its outcome is not known. */
  boolean isUnsettled(ObjectAddress address) {
    return unsettled.contains(address);
  }

  /**
   * Makes one call that changes an object. The caller must {@link #record} its outcome with the
   * intent it is given.
   */
  <T> T change(Intent intent, Supplier<T> call) {
    durably(() -> recorder.intend(intent));
    unsettled.add(intent.address());
    try {
      return call.get();
    } catch (NoAnswerException e) {
      throw e;
    } catch (DiagnosticException neverSent) {
      record(List.of(), intent);
      throw neverSent;
    }
  }

  /**
   * The edits reach the state in memory first, so that the final save has them even if the journal
   * does not.
   */
  void record(List<Edit> edits, @Nullable Intent settled) {
    edits.forEach(edit -> objects.compute(edit.address(), (_, _) -> edit.object()));
    if (settled != null) {
      unsettled.remove(settled.address());
    }
    durably(() -> recorder.record(edits, settled));
  }

  void owe(List<Intent> actions) {
    durably(() -> recorder.owe(actions));
  }

  void invoke(Intent action) {
    durably(() -> recorder.invoke(action));
  }

  void settle(Intent action, boolean ran) {
    recorder.settle(action, ran);
  }

  private void durably(Runnable write) {
    try {
      write.run();
    } catch (DiagnosticException e) {
      supervisor.halt();
      throw e;
    }
  }
}
