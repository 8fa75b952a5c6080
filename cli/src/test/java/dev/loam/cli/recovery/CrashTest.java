package dev.loam.cli.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.cli.recovery.SimulatedDisk.Fate;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.storage.format.ObjectJson;
import dev.loam.storage.local.LocalStore;
import dev.loam.storage.session.StateSession;
import dev.loam.storage.session.StateUse;
import dev.loam.storage.store.Protection;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs real applies on a simulated disk. At every write and sync, what a crash would leave is
 * recovered, and each object must then be in the state or named.
 */
class CrashTest {
  private static final Path STATE = Path.of("/project/terraform.tfstate");
  private static final Duration NEVER = Duration.ofDays(1);

  /** A chain, so that the order is fixed. Each name is its object's address. */
  private static final String FIRST =
      """
      resource "memory_thing" "replaced" {
        name  = "memory_thing.replaced"
        input = "one"
      }
      resource "memory_thing" "renamed" {
        name       = "memory_thing.renamed"
        depends_on = [memory_thing.replaced]
      }
      resource "memory_thing" "overlapping" {
        name  = "memory_thing.overlapping"
        input = "one"
        lifecycle { create_before_destroy = true }
      }
      resource "memory_thing" "dropped" {
        name       = "memory_thing.dropped"
        depends_on = [memory_thing.renamed]
      }
      output "id" { value = memory_thing.replaced.id }
      """;

  private static final String SECOND =
      FIRST
              .replace("one", "two")
              .replace("dropped", "added")
              .replace("\"renamed\"", "\"moved\"")
              .replace("[memory_thing.renamed]", "[memory_thing.moved]")
          + "moved {\n from = memory_thing.renamed\n to = memory_thing.moved\n}\n";

  private record Crash(SimulatedDisk disk, SortedMap<Integer, String> objects, Fate fate) {}

  private final List<Diagnostic> notices = new ArrayList<>();

  private StateSession open(SimulatedDisk disk, boolean writes, Duration interval) {
    return StateSession.open(
        new LocalStore(
            disk,
            "terraform.tfstate",
            STATE,
            STATE,
            STATE.resolveSibling("terraform.tfstate.backup"),
            Protection.NONE),
        disk,
        new StateUse("OperationTypeApply", true, Duration.ZERO, writes, interval),
        new Cancellation(),
        notices::add,
        Log.OFF);
  }

  private void apply(
      String text, PlanMode mode, SimulatedDisk disk, MemoryCloud cloud, Duration interval) {
    try (StateSession session = open(disk, true, interval)) {
      cloud.run(text, mode, session.state(), session.record(), session::save);
    }
  }

  private void live(SimulatedDisk disk, MemoryCloud cloud, Duration interval) {
    apply(FIRST, PlanMode.NORMAL, disk, cloud, interval);
    apply(SECOND, PlanMode.NORMAL, disk, cloud, interval);
    apply(SECOND, PlanMode.DESTROY, disk, cloud, interval);
  }

  /** Says how many objects are named and not tracked. */
  private int recover(SimulatedDisk disk, SortedMap<Integer, String> objects) {
    notices.clear();
    try (StateSession session = open(disk, false, NEVER)) {
      Map<Integer, String> untracked = new TreeMap<>(objects);
      session
          .state()
          .objects()
          .values()
          .forEach(object -> untracked.remove(Integer.parseInt(ObjectJson.idOf(object))));
      assertThat(untracked.values())
          .doesNotHaveDuplicates()
          .isSubsetOf(
              session.unsettled().stream().map(attempt -> attempt.address().toString()).toList());
      untracked.forEach((id, name) ->
          assertThat(objects.tailMap(id + 1))
              .as("a name stands for the newest object only")
              .doesNotContainValue(name));
      assertThat(notices)
          .extracting(Diagnostic::summary)
          .noneMatch(summary -> summary.contains("changed"));
      return untracked.size();
    }
  }

  private static void atEveryChange(
      SimulatedDisk disk, Map<Integer, String> objects, int tears, Consumer<Crash> check) {
    AtomicLong seeds = new AtomicLong();
    disk.observer =
        () ->
            Stream.concat(
                    Stream.of(Fate.PROCESS_KILLED, Fate.POWER_LOST),
                    Stream.generate(() -> Fate.torn(seeds.incrementAndGet())).limit(tears))
                .forEach(fate ->
                    check.accept(new Crash(disk.after(fate), new TreeMap<>(objects), fate)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void nothingIsLostWhereverAnApplyStops(boolean withSnapshots) {
    SimulatedDisk disk = new SimulatedDisk();
    MemoryCloud cloud = new MemoryCloud();
    Queue<Crash> crashes = new ConcurrentLinkedQueue<>();
    atEveryChange(disk, cloud.objects, 2, crashes::add);
    if (withSnapshots) {
      // The first apply's last create waits for a snapshot of the others.
      cloud.beforeChange =
          () -> {
            while (cloud.objects.size() == 3 && disk.read(STATE).length == 0) {
              LockSupport.parkNanos(100_000);
            }
          };
    }
    live(disk, cloud, withSnapshots ? Duration.ofMillis(1) : NEVER);

    assertThat(cloud.objects).isEmpty();
    assertThat(crashes).hasSizeGreaterThan(300);
    int named = 0;
    for (Crash crash : crashes) {
      int untracked = recover(crash.disk(), crash.objects());
      assertThat(untracked).as("only the create in flight is untracked").isLessThan(2);
      assertThat(recover(crash.disk(), crash.objects())).isEqualTo(untracked);
      assertThat(notices).as("the first recovery finished the job").isEmpty();
      named += untracked;
    }
    assertThat(named).isPositive();
  }

  @Test
  void nothingIsLostWhereverARecoveryStops() {
    SimulatedDisk disk = new SimulatedDisk();
    MemoryCloud cloud = new MemoryCloud();
    Queue<Crash> crashes = new ConcurrentLinkedQueue<>();
    atEveryChange(disk, cloud.objects, 0, crashes::add);
    live(disk, cloud, NEVER);

    AtomicInteger checked = new AtomicInteger();
    for (Crash first : crashes.stream().filter(crash -> crash.fate().survives()).toList()) {
      Queue<Crash> again = new ArrayDeque<>();
      atEveryChange(first.disk(), first.objects(), 1, again::add);
      recover(first.disk(), first.objects());
      again.forEach(second -> {
        recover(second.disk(), second.objects());
        checked.incrementAndGet();
      });
    }
    assertThat(checked).hasValueGreaterThan(1000);
  }

  @Test
  void nothingIsLostWheneverTheDiskFills() {
    int failures = 0;
    for (int room = 0; ; room++) {
      SimulatedDisk disk = new SimulatedDisk();
      MemoryCloud cloud = new MemoryCloud();
      disk.room = room;
      try {
        live(disk, cloud, NEVER);
      } catch (DiagnosticException e) {
        assertThat(e).hasMessageContaining("No space left");
        failures++;
      }
      if (disk.room >= 0) {
        break;
      }
      recover(disk.after(Fate.POWER_LOST), cloud.objects);
      assertThat(recover(disk, cloud.objects)).as("while the disk is still full").isZero();
      disk.room = Integer.MAX_VALUE;
      assertThat(recover(disk, cloud.objects)).as("with room again").isZero();
    }
    assertThat(failures).isGreaterThan(10);
  }
}
