package dev.loam.cli.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.cli.recovery.MemoryStore.Rights;
import dev.loam.cli.recovery.SimulatedDisk.Fate;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.address.Addresses;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.provider.NoAnswerException;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.state.Attempt;
import dev.loam.model.state.Intent;
import dev.loam.model.state.Recorder;
import dev.loam.storage.session.StateSession;
import dev.loam.storage.session.StateUse;
import dev.loam.storage.store.Blobs;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a shared journal costs, and what users are told who may not use all of it. */
class SharingTest {
  private static final String MANY =
      """
      resource "memory_thing" "many" {
        count = 200
        name  = "thing ${count.index}"
      }
      """;

  private final Map<String, byte[]> blobs = new ConcurrentSkipListMap<>();
  private final MemoryCloud cloud = new MemoryCloud();
  private final List<Diagnostic> notices = new CopyOnWriteArrayList<>();

  private StateSession open(Map<String, byte[]> store, Rights rights, SimulatedDisk disk) {
    return open(store, rights, disk, true);
  }

  private StateSession open(
      Map<String, byte[]> store, Rights rights, SimulatedDisk disk, boolean shares) {
    return StateSession.open(
        new MemoryStore(store, rights, disk),
        disk,
        new StateUse("apply", true, Duration.ZERO, true, Duration.ofDays(1), shares, null),
        new Cancellation(),
        notices::add,
        Log.OFF);
  }

  private void apply(StateSession session, String text) {
    try (session) {
      cloud.run(text, PlanMode.NORMAL, session.state(), session.record(), session::save);
    }
  }

  private static String one(String input) {
    return "resource \"memory_thing\" \"one\" {\nname = \"one\"\ninput = \"" + input + "\"\n}";
  }

  @Test
  void everyIntentIsInTheStoreBeforeItsCallAndTheFolderKnowsWhichWereNeverMade() {
    SimulatedDisk disk = new SimulatedDisk();
    Map<String, byte[]> left = new ConcurrentSkipListMap<>();
    List<SimulatedDisk> crashed = new ArrayList<>();
    cloud.aroundCreate =
        (name, create) -> {
          assertThat(blobs.values()).anyMatch(blob -> new String(blob, UTF_8).contains(name + '"'));
          create.run();
          if (cloud.objects.size() == 100) {
            disk.change(() -> {
              left.putAll(blobs);
              crashed.add(disk.after(Fate.PROCESS_KILLED));
            });
          }
        };
    apply(open(blobs, Rights.ALL, disk), MANY);
    assertThat(blobs).containsOnlyKeys(MemoryStore.STATE);

    try (StateSession elsewhere = open(left, Rights.ALL, new SimulatedDisk())) {
      assertThat(elsewhere.unsettled()).map(Attempt::stage).contains(Attempt.Stage.QUEUED);
    }
    open(left, Rights.ALL, crashed.getFirst()).close();
    try (StateSession elsewhere = open(left, Rights.ALL, new SimulatedDisk())) {
      assertThat(elsewhere.unsettled()).noneMatch(each -> each.stage() == Attempt.Stage.QUEUED);
      assertThat(elsewhere.unsettled().size() + elsewhere.state().objects().size()).isEqualTo(100);
    }
  }

  @Test
  void theFirstWriteOfALargeApplyHasEveryIntentWhicheverComesFirst() {
    List<Intent> intents =
        IntStream.range(0, 40)
            .mapToObj(index -> Addresses.instance("memory_thing.many[" + index + "]").current())
            .map(address -> new Intent(address, Intent.Kind.CREATE, Instant.EPOCH))
            .toList();
    try (StateSession session = open(blobs, Rights.ALL, new SimulatedDisk())) {
      Recorder recorder = session.record();
      recorder.begin(session.state(), List.of());
      recorder.expect(() -> intents);
      recorder.intend(intents.get(7));
      assertThat(new String(blobs.values().iterator().next(), UTF_8))
          .contains(intents.stream().map(intent -> intent.address().toString()).toList());
    }
  }

  private MemoryStore labelling(Rights rights) {
    MemoryStore store = new MemoryStore(blobs, rights, new SimulatedDisk());
    store.takesLabels = true;
    return store;
  }

  private void applyOne(MemoryStore store) {
    StateUse access = new StateUse("apply", true, Duration.ZERO, true, Duration.ofDays(1));
    apply(
        StateSession.open(
            store, new SimulatedDisk(), access, new Cancellation(), notices::add, Log.OFF),
        one("a"));
  }

  @Test
  void aJournalThatIsDeletedAfterTheLockHasGoneSparesTheNextRuns() {
    MemoryStore store = labelling(Rights.ALL);
    CompletableFuture<Void> overtaken = new CompletableFuture<>();
    store.beforeDelete =
        name -> {
          if (!name.endsWith("probe")) {
            overtaken.orTimeout(1, TimeUnit.MINUTES).join();
          }
        };
    store.onUnlock =
        () -> {
          cloud.aroundCreate =
              (_, _) -> {
                throw new NoAnswerException(Diagnostic.error("The provider crashed", ""));
              };
          assertThatThrownBy(() -> apply(open(blobs, Rights.ALL, new SimulatedDisk()), one("b")))
              .hasMessageContaining("crashed");
          overtaken.complete(null);
        };
    applyOne(store);
    assertThat(notices).isEmpty();
    try (StateSession next = open(blobs, Rights.ALL, new SimulatedDisk())) {
      assertThat(next.unsettled()).hasSize(1);
    }
  }

  @Test
  void whoMayNotDeleteEndsTheJournalBeforeTheLockGoes() {
    MemoryStore store = labelling(Rights.NO_DELETE);
    List<String> atUnlock = new ArrayList<>();
    store.onUnlock = () -> atUnlock.addAll(blobs.keySet());
    applyOne(store);
    assertThat(atUnlock).anyMatch(name -> name.endsWith("-empty"));
  }

  @Test
  void aDeletionThatFailsAfterTheLockHasGoneOnlyWarns() {
    MemoryStore store = labelling(Rights.ALL);
    store.beforeDelete =
        name -> {
          if (!name.endsWith("probe")) {
            throw new Blobs.Refused("Cannot use the store", "No longer.");
          }
        };
    applyOne(store);
    assertThat(blobs.keySet()).noneMatch(name -> name.endsWith("-empty"));
    assertThat(notices)
        .map(Diagnostic::summary)
        .containsExactly("An old journal is left in the store");
  }

  /** What is left if the state arrives, and the journal's results never do. */
  private Map<String, byte[]> crashWithTheStateAhead() {
    MemoryStore store = labelling(Rights.ALL);
    CompletableFuture<Map<String, byte[]>> left = new CompletableFuture<>();
    store.beforeJournalWrite =
        () -> {
          if (!cloud.objects.isEmpty()) {
            left.orTimeout(1, TimeUnit.MINUTES).join();
          }
        };
    store.afterStateWrite = () -> left.complete(new ConcurrentSkipListMap<>(blobs));
    applyOne(store);
    assertThat(left.join().values())
        .map(blob -> new String(blob, UTF_8))
        .anyMatch(blob -> blob.contains("\"attempt\""))
        .noneMatch(blob -> blob.contains("result_of") || blob.contains("\"ending\""));
    return left.join();
  }

  @Test
  void aLabelledStateEndsItsJournalWhateverReachedThat() {
    Map<String, byte[]> left = crashWithTheStateAhead();
    try (StateSession elsewhere = open(left, Rights.ALL, new SimulatedDisk())) {
      assertThat(elsewhere.unsettled()).isEmpty();
      assertThat(elsewhere.state().objects()).hasSize(1);
    }
    assertThat(notices).isEmpty();
    assertThat(left.keySet()).noneMatch(name -> name.matches("journal/\\d.*"));
  }

  @Test
  void withoutItsLabelThatStateLeavesTheLastCreateInDoubt() {
    Map<String, byte[]> left = crashWithTheStateAhead();
    left.remove(MemoryStore.LABEL);
    try (StateSession elsewhere = open(left, Rights.ALL, new SimulatedDisk())) {
      assertThat(elsewhere.unsettled()).map(Attempt::stage).containsExactly(Attempt.Stage.STARTED);
      assertThat(elsewhere.state().objects()).hasSize(1);
    }
  }

  @Test
  void anOrderlyStopLeavesNoDoubtAboutWhatWasRecordedAhead() {
    cloud.beforeChange =
        () -> {
          if (cloud.objects.size() == 50) {
            cloud.cancellation.request();
          }
        };
    assertThatThrownBy(() -> apply(open(blobs, Rights.ALL, new SimulatedDisk()), MANY))
        .hasMessageContaining("Interrupted");
    try (StateSession next = open(blobs, Rights.ALL, new SimulatedDisk())) {
      assertThat(next.unsettled()).isEmpty();
      assertThat(next.state().objects()).hasSize(51);
    }
  }

  @Test
  void whoMayNotWriteIsToldOnceUnlessTheyAskedForThat() {
    SimulatedDisk disk = new SimulatedDisk();
    apply(open(blobs, Rights.LIST, new SimulatedDisk(), false), one("a"));
    assertThat(notices).isEmpty();
    apply(open(blobs, Rights.LIST, disk), one("b"));
    apply(open(blobs, Rights.LIST, disk), one("c"));
    assertThat(notices).hasSize(1);
    assertThat(notices.getFirst().detail()).contains("everything", "LOAM_JOURNAL=local");
  }

  @Test
  void whatCannotBeDeletedIsReportedAndHindersNobody() {
    apply(open(blobs, Rights.NO_DELETE, new SimulatedDisk()), one("a"));
    assertThat(notices).hasSize(1);
    assertThat(notices.getFirst().detail()).contains("under journal/", "secrets");
    apply(open(blobs, Rights.LIST, new SimulatedDisk()), one("b"));
    open(blobs, Rights.ALL, new SimulatedDisk()).close();
    assertThat(blobs).containsOnlyKeys(MemoryStore.STATE);
  }

  @Test
  void aJournalThatCannotBeReadStopsAPlan() {
    Map<String, byte[]> left = new ConcurrentSkipListMap<>();
    cloud.beforeChange = () -> left.putAll(blobs);
    apply(open(blobs, Rights.ALL, new SimulatedDisk()), one("a"));
    assertThatThrownBy(() -> open(left, Rights.LIST, new SimulatedDisk(), false))
        .hasMessageContaining("Cannot read the journal");
  }
}
