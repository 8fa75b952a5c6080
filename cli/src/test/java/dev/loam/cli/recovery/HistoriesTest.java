package dev.loam.cli.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.cli.recovery.MemoryStore.Rights;
import dev.loam.cli.recovery.SimulatedDisk.Fate;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Bytes;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.state.Attempt;
import dev.loam.model.state.Edit;
import dev.loam.model.state.Intent;
import dev.loam.model.state.Recorder;
import dev.loam.model.state.Snapshot;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.storage.format.ObjectJson;
import dev.loam.storage.format.StateReader;
import dev.loam.storage.format.StateWriter;
import dev.loam.storage.session.StateSession;
import dev.loam.storage.session.StateUse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random histories of three folders on one store. What a crash would leave at each write of each
 * step is checked, and the history goes on from one of those, or from the step's end. Every create
 * gives its object a new name, which is how an attempt is matched with its object here.
 */
class HistoriesTest {
  private static final int FOLDERS = 3;
  private static final int STEPS = 14;

  private record World(
      List<SimulatedDisk> disks, Map<String, byte[]> blobs, SortedMap<Integer, String> objects) {}

  private final MemoryCloud cloud = new MemoryCloud();
  private final List<String> history = new ArrayList<>();
  private final List<Rights> rights = new ArrayList<>();
  private final Set<String> settled = new HashSet<>();

  /** The folder that made each object whose journal was not shared. */
  private final Map<String, Integer> unshared = new ConcurrentHashMap<>();

  /** Those of them that were in flight in a crash. They may go with their folder. */
  private final Set<String> inFlight = new HashSet<>();

  private final Set<String> lost = new HashSet<>();
  private World world;
  private Random random;
  private boolean labels;

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("histories", 20));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyObjectIsInTheStateOrNamedOnce(int seed) {
    random = new Random(seed * 0x9e3779b97f4a7c15L);
    labels = seed % 2 == 0;
    List<SimulatedDisk> disks = new ArrayList<>();
    for (int folder = 0; folder < FOLDERS; folder++) {
      disks.add(new SimulatedDisk());
      rights.add(seed % 5 == 0 ? Rights.NO_PLACE : Rights.ALL);
    }
    world = new World(disks, new ConcurrentSkipListMap<>(), cloud.objects);
    for (int step = 0; step < STEPS; step++) {
      int folder = random.nextInt(FOLDERS);
      switch (random.nextInt(12)) {
        case 0 -> loseFolder(folder);
        case 1 -> applyWithAnotherTool();
        case 2, 3 -> changeRights(folder);
        case 4 -> run("plan", folder, false, (_, _) -> List.of());
        case 5, 6, 7 -> run("settle", folder, true, this::settleOne);
        default -> run("apply", folder, true, this::apply);
      }
      IntStream.range(0, FOLDERS).forEach(viewer -> check(world, viewer, inFlight));
    }
  }

  private void changeRights(int folder) {
    if (rights.get(folder) != Rights.NO_PLACE) {
      rights.set(
          folder,
          List.of(Rights.ALL, Rights.NO_DELETE, Rights.READ, Rights.LIST).get(random.nextInt(4)));
      history.add(folder + " may " + rights.get(folder));
    }
  }

  private void loseFolder(int folder) {
    history.add(folder + " is lost");
    world.disks().set(folder, new SimulatedDisk());
    inFlight.stream().filter(name -> unshared.get(name) == folder).forEach(lost::add);
  }

  /** Sometimes there are enough quick calls for intents to be recorded ahead. */
  private String configuration() {
    return """
    resource "memory_thing" "first" {
      count = %2$d
      name  = "first ${count.index} of step %1$d"
      input = "%3$d"
      lifecycle { ignore_changes = [name] }
    }
    resource "memory_thing" "second" {
      name       = "second of step %1$d"
      input      = "%4$d"
      depends_on = [memory_thing.first]
      lifecycle {
        ignore_changes        = [name]
        create_before_destroy = %5$b
      }
    }
    """
        .formatted(
            history.size(),
            random.nextInt(5) == 0 ? 14 : random.nextInt(3),
            random.nextInt(2),
            random.nextInt(3),
            random.nextBoolean());
  }

  private PlanMode mode() {
    return random.nextInt(6) == 0 ? PlanMode.DESTROY : PlanMode.NORMAL;
  }

  private List<String> apply(StateSession session, MemoryStore store) {
    List<Attempt> before = session.unsettled();
    store.refusesState = random.nextInt(10) == 0;
    cloud.run(configuration(), mode(), session.state(), session.record(), session::save);
    assertThat(session.unsettled()).as("after an orderly end of %s", history).isSubsetOf(before);
    return List.of();
  }

  private void applyWithAnotherTool() {
    if (world.blobs().containsKey(MemoryStore.LABEL) && leftItsJournal()) {
      // Objects may then be named although the state has them. SharingTest covers that.
      return;
    }
    history.add("another tool applies");
    world.blobs().remove(MemoryStore.LABEL);
    byte[] bytes = world.blobs().get(MemoryStore.STATE);
    Snapshot old =
        bytes == null ? new Snapshot(State.EMPTY, "theirs", 0, "") : StateReader.read(bytes);
    Recorder none =
        new Recorder() {
          @Override
          public void begin(State prior, List<ObjectAddress> imported) {}

          @Override
          public void intend(Intent intent) {}

          @Override
          public void record(List<Edit> edits, Intent answered) {}
        };
    cloud.run(
        configuration(),
        mode(),
        old.state(),
        none,
        state ->
            world
                .blobs()
                .put(
                    MemoryStore.STATE,
                    StateWriter.write(
                        new Snapshot(state, old.lineage(), old.serial() + 1, "1.15.5"))));
  }

  /** Whether the run that labelled the state has a journal in the store still. */
  private boolean leftItsJournal() {
    String run = new String(world.blobs().get(MemoryStore.LABEL), UTF_8);
    String journal =
        world.blobs().entrySet().stream()
            .filter(blob -> blob.getKey().startsWith("journal/"))
            .map(blob -> new String(blob.getValue(), UTF_8))
            .collect(Collectors.joining());
    return journal.contains("\"run\":\"" + run);
  }

  /** Follows the warning's advice for one attempt, and gives its name. */
  private List<String> settleOne(StateSession session, MemoryStore store) {
    if (session.unsettled().isEmpty()) {
      return List.of();
    }
    Attempt attempt = session.unsettled().get(random.nextInt(session.unsettled().size()));
    String name = nameOf(attempt);
    history.add("settling " + name);
    Optional<Integer> id =
        cloud.objects.keySet().stream()
            .filter(key -> cloud.objects.get(key).equals(name))
            .findAny();
    if (id.isEmpty() || random.nextInt(3) == 0) {
      id.ifPresent(key -> cloud.objects.remove(key));
      session.dismiss(List.of(attempt));
      return List.of(name);
    }
    Map<ObjectAddress, StoredObject> objects = new HashMap<>(session.state().objects());
    if (objects.remove(attempt.address()) instanceof StoredObject other) {
      objects.put(Addresses.instance("memory_thing.aside" + history.size()).current(), other);
      session.save(session.state().withObjects(objects));
    }
    String attributes = "{\"id\":\"%d\",\"input\":null,\"name\":\"%s\"}".formatted(id.get(), name);
    objects.put(
        attempt.address(),
        new StoredObject(
            Addresses.provider("provider[\"registry.terraform.io/hashicorp/memory\"]"),
            0,
            Bytes.wrap(attributes.getBytes(UTF_8)),
            null,
            List.of(),
            0,
            Bytes.EMPTY,
            Bytes.EMPTY,
            List.of(),
            false,
            false));
    session.saveImport(session.state().withObjects(objects), attempt.address());
    return List.of(name);
  }

  private static String nameOf(Attempt attempt) {
    return attempt.intent().arguments().get("name").asString();
  }

  private static StateSession open(MemoryStore store, SimulatedDisk disk, StateUse access) {
    return StateSession.open(store, disk, access, new Cancellation(), _ -> {}, Log.OFF);
  }

  /** {@code command} gives the names of the attempts that it settled. */
  private void run(
      String what,
      int folder,
      boolean writes,
      BiFunction<StateSession, MemoryStore, List<String>> command) {
    history.add(folder + " runs " + what);
    SimulatedDisk disk = world.disks().get(folder);
    MemoryStore store = new MemoryStore(world.blobs(), rights.get(folder), disk);
    store.takesLabels = labels;
    List<World> crashes = new ArrayList<>();
    Random fates = new Random(random.nextLong());
    disk.observer =
        () -> {
          List<SimulatedDisk> disks = new ArrayList<>(world.disks());
          disks.set(
              folder,
              disk.after(fates.nextBoolean() ? Fate.PROCESS_KILLED : Fate.torn(fates.nextLong())));
          crashes.add(
              new World(
                  disks, new ConcurrentSkipListMap<>(world.blobs()), new TreeMap<>(cloud.objects)));
        };
    List<String> made = new ArrayList<>();
    cloud.aroundCreate =
        (name, create) ->
            disk.change(() -> {
              create.run();
              made.add(name);
              if (store.journalWrites == 0) {
                unshared.put(name, folder);
              }
            });
    List<String> done = List.of();
    boolean failed = false;
    Duration interval = random.nextBoolean() ? Duration.ofDays(1) : Duration.ofMillis(2);
    try (StateSession session =
        open(store, disk, new StateUse(what, true, Duration.ZERO, writes, interval))) {
      done = command.apply(session, store);
    } catch (DiagnosticException e) {
      failed = true;
      history.add(e.diagnostics().getFirst().summary());
      assertThat(store.refusesState || rights.get(folder).compareTo(Rights.NO_DELETE) > 0)
          .as("%s may fail: %s", history, e)
          .isTrue();
      assertThat(history.getLast())
          .matches("Cannot (read|update) the journal|Cannot use the store");
    }
    disk.observer = () -> {};
    cloud.aroundCreate = (_, create) -> create.run();

    for (World crash : crashes) {
      Set<String> flying = new HashSet<>(inFlight);
      flying.addAll(lastUnshared(made, crash));
      check(crash, folder, flying);
      check(crash, (folder + 1) % FOLDERS, flying);
    }
    if (!crashes.isEmpty() && random.nextInt(5) < (made.isEmpty() ? 1 : 4)) {
      int at = (int) (random.nextDouble() * crashes.size());
      history.add("crash at write " + at + " of " + crashes.size());
      World crash = crashes.get(at);
      cloud.objects.clear();
      cloud.objects.putAll(crash.objects());
      world = new World(crash.disks(), crash.blobs(), cloud.objects);
      failed = true;
    } else {
      settled.addAll(done);
    }
    if (failed) {
      inFlight.addAll(lastUnshared(made, world));
    }
  }

  private List<String> lastUnshared(List<String> made, World then) {
    return made.reversed().stream()
        .filter(name -> then.objects().containsValue(name))
        .limit(1)
        .filter(unshared::containsKey)
        .toList();
  }

  /** What someone with all rights sees in this folder. */
  private void check(World seen, int folder, Set<String> flying) {
    SimulatedDisk disk = seen.disks().get(folder);
    Rights all = rights.get(folder) == Rights.NO_PLACE ? Rights.NO_PLACE : Rights.ALL;
    try (StateSession session =
        open(new MemoryStore(seen.blobs(), all, disk), disk, StateUse.READ)) {
      List<String> named = session.unsettled().stream().map(HistoriesTest::nameOf).toList();
      List<String> accounted = new ArrayList<>(named);
      session.state().objects().values().stream()
          .map(object -> seen.objects().get(Integer.valueOf(ObjectJson.idOf(object))))
          .filter(Objects::nonNull)
          .forEach(accounted::add);
      List<String> expected = new ArrayList<>(seen.objects().values());
      expected.removeIf(
          name -> flying.contains(name) && (lost.contains(name) || unshared.get(name) != folder));
      assertThat(accounted)
          .as(() -> "in folder " + folder + " after " + history)
          .doesNotHaveDuplicates()
          .matches(names -> names.containsAll(expected), "has all of " + expected);
      assertThat(named)
          .as(() -> "in folder " + folder + " after " + history)
          .noneMatch(settled::contains);
    }
  }
}
