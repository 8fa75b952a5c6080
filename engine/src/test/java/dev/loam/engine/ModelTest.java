package dev.loam.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.config.tree.Dialect;
import dev.loam.engine.plan.Deferring;
import dev.loam.engine.plan.PlanRequest;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.plan.Targeting;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random configurations, edits, flags, delays and failures against a cloud that tolerates no
 * dangling reference. Odd seeds are in OpenTofu's dialect.
 */
class ModelTest {
  private final StringBuilder history = new StringBuilder();
  private Random random;
  private RandomConfiguration configuration;
  private World world;
  private List<SourceFile> files;

  static IntStream seeds() {
    int first = Integer.getInteger("firstSeed", 0);
    return IntStream.range(first, first + Integer.getInteger("seeds", 60));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void stateFollowsTheCloudAndConverges(int seed) {
    random = new Random(seed);
    configuration = new RandomConfiguration(random);
    world =
        new World(
            new Cloud(new Random(~seed)),
            State.EMPTY,
            seed % 2 == 0 ? Dialect.TERRAFORM : Dialect.OPENTOFU,
            history);
    edit(70);
    applyUnderEverySchedule();
    for (int round = 0; round < 10; round++) {
      edit(1 + random.nextInt(8));
      switch (world.objects().isEmpty() ? -1 : random.nextInt(11)) {
        case 0 -> target();
        case 1 -> exclude();
        case 2 -> destroyTarget();
        case 3 -> replace();
        case 4 -> move();
        case 5 -> adopt();
        case 6 -> refreshOnly();
        case 7 -> failSome();
        default -> applyUnderEverySchedule();
      }
      configuration.tidy();
    }
    edit(3);
    run(plan(PlanMode.DESTROY, Targeting.EVERYTHING, List.of()));
    assertThat(world.cloud.objects).as(history::toString).isEmpty();
  }

  private void edit(int edits) {
    IntStream.range(0, edits).forEach(_ -> configuration.edit());
    files = configuration.files();
    files.forEach(file -> history.append("-- " + file.name() + " --\n" + file.text()));
  }

  private Plan plan(PlanMode mode, Targeting targets, List<InstanceAddress> replace) {
    history.append("--- plan %s %s %s\n".formatted(mode, targets, replace));
    return world.plan(
        files,
        new PlanRequest(
            mode, world.state, NameMap.of(), true, targets, replace, null, Deferring.NEVER, true),
        3);
  }

  private Plan plan() {
    return plan(PlanMode.NORMAL, Targeting.EVERYTHING, List.of());
  }

  /**
   * Gives the objects that were made, changed or deleted, all of which the plan must have shown.
   */
  private Set<InstanceAddress> run(Plan plan) {
    Set<Value> before = Set.copyOf(world.cloud.objects.values());
    Map<ObjectAddress, StoredObject> prior = plan.prior().objects();
    world.apply(files, plan, random.nextBoolean());
    Set<InstanceAddress> touched = new TreeSet<>();
    world
        .objects()
        .forEach((address, object) -> {
          if (!before.contains(object)) {
            touched.add(address.instance());
          }
        });
    prior.keySet().stream()
        .filter(
            address -> address.name().isManaged() && !world.state.objects().containsKey(address))
        .forEach(address -> touched.add(address.instance()));
    assertThat(touched)
        .as(history::toString)
        .isSubsetOf(
            plan.changes().stream()
                .filter(change -> change.action() != Action.NO_OP)
                .map(change -> change.address().instance())
                .toList());
    return touched;
  }

  private void applyUnderEverySchedule() {
    if (random.nextBoolean()) {
      world.cloud.drift(random);
    }
    Plan plan = plan();
    Plan serial = world.plan(files, PlanRequest.of(PlanMode.NORMAL, world.state, NameMap.of()), 1);
    assertThat(serial.changes()).as(history::toString).isEqualTo(plan.changes());
    assertThat(serial.prior()).as(history::toString).isEqualTo(plan.prior());

    World pipelined = world.copy();
    World failing = world.copy();
    world.apply(files, plan, false);
    pipelined.apply(files, plan, true);
    assertThat(pipelined.state).as(history::toString).isEqualTo(world.state);
    assertThat(plan().changes())
        .as(history::toString)
        .allMatch(change -> change.action() == Action.NO_OP);

    failing.cloud.failureRate = 0.25;
    failing.apply(files, plan, random.nextBoolean());
    failing.cloud.failureRate = 0;
    failing.apply(
        files,
        failing.plan(files, PlanRequest.of(PlanMode.NORMAL, failing.state, NameMap.of()), 3),
        random.nextBoolean());
    assertThat(failing.outline()).as(history::toString).isEqualTo(world.outline());
  }

  private void failSome() {
    world.cloud.failureRate = 0.25;
    run(plan());
    world.cloud.failureRate = 0;
  }

  private InstanceAddress someObject() {
    List<ObjectAddress> stored = List.copyOf(world.objects().keySet());
    return stored.get(random.nextInt(stored.size())).instance();
  }

  /** A block that gains or loses keys moves its objects, and a selection must not split a move. */
  private Plan selecting(PlanMode mode, Targeting targets) {
    run(plan(PlanMode.REFRESH_ONLY, Targeting.EVERYTHING, List.of()));
    return plan(mode, targets, List.of());
  }

  private static Targeting only(InstanceAddress instance, boolean excluded) {
    return new Targeting(List.of(Addresses.target(instance.toString())), excluded);
  }

  private void target() {
    InstanceAddress target = someObject();
    Plan plan = selecting(PlanMode.NORMAL, only(target, false));
    Set<InstanceAddress> gone =
        plan.changes().stream()
            .filter(change ->
                change.reason() == Reason.DELETE_BECAUSE_NO_MODULE
                    && change.address().resource().config().equals(target.resource().config()))
            .map(change -> change.address().instance())
            .collect(Collectors.toSet());
    Set<ConfigResource> needed = new HashSet<>();
    Deque<ConfigResource> open = new ArrayDeque<>(List.of(target.resource().config()));
    while (open.poll() instanceof ConfigResource block) {
      Stream.concat(
              world.upstream(files, block).stream(),
              world.state.objects().entrySet().stream()
                  .filter(each -> each.getKey().resource().config().equals(block))
                  .flatMap(each -> each.getValue().dependencies().stream()))
          .filter(needed::add)
          .forEach(open::add);
    }
    assertThat(run(plan))
        .as(history::toString)
        .allMatch(each ->
            isWithin(each, target)
                || gone.contains(each)
                || needed.contains(each.resource().config()));
  }

  /** An address without a key stands for all instances. */
  private static boolean isWithin(InstanceAddress instance, InstanceAddress target) {
    return instance
        .toString()
        .matches(
            Stream.of(target.toString().split("\\."))
                .map(step -> Pattern.quote(step) + "(\\[[^]]*])?")
                .collect(Collectors.joining("\\.")));
  }

  private void exclude() {
    InstanceAddress excluded = someObject();
    assertThat(run(selecting(PlanMode.NORMAL, only(excluded, true))))
        .as(history::toString)
        .doesNotContain(excluded);
  }

  private void destroyTarget() {
    InstanceAddress target = someObject();
    Plan plan = selecting(PlanMode.DESTROY, only(target, false));
    Set<InstanceAddress> doomed =
        plan.changes().stream()
            .map(change -> change.address().instance())
            .collect(Collectors.toSet());
    for (ResourceChange change : plan.changes()) {
      InstanceAddress instance = change.address().instance();
      List<ConfigResource> recorded = plan.prior().objects().get(change.address()).dependencies();
      assertThat(
              isWithin(instance, target)
                  || doomed.stream()
                      .anyMatch(other ->
                          recorded.contains(other.resource().config())
                              && (other.module().equals(instance.module())
                                  || !other.module().path().equals(instance.module().path()))))
          .as(() -> history + "\n" + instance + " has no cause to go")
          .isTrue();
    }
    assertThat(run(plan)).as(history::toString).isSubsetOf(doomed);
  }

  private void replace() {
    run(plan());
    if (!world.objects().isEmpty()) {
      InstanceAddress replaced = someObject();
      Value before = world.objects().get(replaced.current()).attribute("id");
      run(plan(PlanMode.NORMAL, Targeting.EVERYTHING, List.of(replaced)));
      assertThat(world.objects().get(replaced.current()).attribute("id"))
          .as(history::toString)
          .isNotEqualTo(before);
    }
  }

  private void move() {
    run(plan());
    Set<String> before = Set.copyOf(world.cloud.objects.keySet());
    if (configuration.move()) {
      edit(0);
      Plan plan = plan();
      run(plan);
      // A read that waits for the new label may force a replacement, but nothing comes or goes.
      assertThat(plan.changes())
          .as(history::toString)
          .noneMatch(
              change -> change.action() == Action.CREATE || change.action() == Action.DELETE);
      assertThat(world.cloud.objects).as(history::toString).hasSameSizeAs(before);
    }
  }

  private void adopt() {
    String id = world.cloud.add();
    String address = configuration.adopt(id);
    edit(0);
    run(plan());
    assertThat(world.objects().get(Addresses.instance(address).current()).attribute("id"))
        .as(history::toString)
        .isEqualTo(Value.of(id));
  }

  private void refreshOnly() {
    world.cloud.drift(random);
    assertThat(run(plan(PlanMode.REFRESH_ONLY, Targeting.EVERYTHING, List.of())))
        .as(history::toString)
        .isEmpty();
  }
}
