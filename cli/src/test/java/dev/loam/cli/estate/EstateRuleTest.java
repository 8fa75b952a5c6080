package dev.loam.cli.estate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.loam.cli.Sandbox;
import dev.loam.cli.TestTools;
import dev.loam.cli.estate.RandomEstate.Thing;
import dev.loam.net.Document;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** An estate plans and applies as it would if its roots were modules of one configuration. */
class EstateRuleTest {
  private static final String ID = "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}";

  /** In 10 and 31, a deletion that would be kept has to go before one upstream that cannot wait. */
  static IntStream seeds() {
    return IntStream.concat(
        IntStream.of(10, 31), IntStream.rangeClosed(1, Integer.getInteger("seeds", 4)));
  }

  static IntStream fewSeeds() {
    return seeds().filter(seed -> seed % 2 == 0);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void plansAndOrderAreThoseOfOneConfiguration(int seed, @TempDir Path first, @TempDir Path second)
      throws Exception {
    RandomEstate estate = new RandomEstate(new Random(seed));
    Sandbox split = new Sandbox(first);
    Sandbox whole = new Sandbox(second);
    for (int turn = 0; turn < 5; turn++) {
      String mode = "-destroy=" + (turn == 4);
      if (turn > 0 && turn < 4) {
        estate.edit();
      }
      estate.write(split, whole);
      whole.loam("init");
      whole.loam("plan", "-out=saved", mode);
      split.loam("all", "plan", "-out=saved", mode);
      Map<String, String> planned = new TreeMap<>();
      json(split.loam("all", "show", "-json", "saved").out())
          .get("roots")
          .items()
          .forEach(root -> planned.putAll(changes(root.get("plan"), root.text("name") + " ")));
      assertThat(planned)
          .as("turn %d", turn)
          .isEqualTo(changes(json(whole.loam("show", "-json", "saved").out()), ""));
      whole.loam("apply", "saved");
      String events = split.loam("all", "apply", "-json", "saved").out();
      assertThatCode(() -> checkOrder(estate, events, planned))
          .as("%s%n%s", estate, planned)
          .doesNotThrowAnyException();
      if (turn < 4) {
        checkSettled(estate, split, whole);
      }
    }
    estate.roots.forEach(
        root -> assertThat(split.loam("-chdir=" + root, "state", "list").out()).isBlank());
  }

  @ParameterizedTest
  @MethodSource("fewSeeds")
  void afterAKillTheNextApplyReachesTheSameEnd(int seed, @TempDir Path first, @TempDir Path second)
      throws Exception {
    Random random = new Random(seed);
    RandomEstate estate = new RandomEstate(random);
    Sandbox split = new Sandbox(first);
    Sandbox whole = new Sandbox(second);
    int kills = 0;
    for (int turn = 0; turn < 3; turn++) {
      estate.write(split, whole);
      whole.loam("init");
      whole.loam("apply", "-auto-approve");
      kills += killAfter(split, 1 + random.nextInt(6)) ? 1 : 0;
      split.loam("all", "apply", "-auto-approve");
      checkSettled(estate, split, whole);
      estate.edit();
    }
    assertThat(kills).isPositive();
  }

  /** Says whether it was killed before it had ended by itself. */
  private static boolean killAfter(Sandbox sandbox, int operations) throws Exception {
    ProcessBuilder builder =
        sandbox
            .process(
                TestTools.ROOT.resolve("loam").toString(), "all", "apply", "-auto-approve", "-json")
            .redirectErrorStream(true);
    builder.environment().put("PAUSE", "0.2");
    Process process = builder.start();
    try (BufferedReader events = process.inputReader(UTF_8)) {
      assertThat(
              events
                  .lines()
                  .filter(line -> line.matches(".*: (Creating|Modifying|Destroying)\\.\\.\\..*"))
                  .limit(operations)
                  .count())
          .isPositive();
      process.toHandle().destroyForcibly();
      return process.waitFor() != 0;
    }
  }

  private static void checkSettled(RandomEstate estate, Sandbox split, Sandbox whole) {
    split.loam("all", "plan", "-detailed-exitcode");
    Map<String, String> inputs = new TreeMap<>();
    for (String root : estate.roots) {
      if (estate.runsAlone(root)) {
        split.loam(
            "-chdir=" + root,
            "plan",
            "-destroy="
                + estate.things.stream()
                    .noneMatch(thing -> thing.present && thing.root.equals(root)),
            "-detailed-exitcode");
      }
      inputs.putAll(
          inputs(
              json(split.loam("-chdir=" + root, "show", "-json").out())
                  .get("values")
                  .get("root_module"),
              root + " "));
    }
    Map<String, String> expected = new TreeMap<>();
    json(whole.loam("show", "-json").out())
        .get("values")
        .get("root_module")
        .get("child_modules")
        .items()
        .forEach(module -> expected.putAll(inputs(module, "")));
    assertThat(inputs).isEqualTo(expected);
  }

  private static void checkOrder(RandomEstate estate, String events, Map<String, String> planned) {
    Map<String, Integer> times = new HashMap<>();
    int time = 0;
    for (String line : events.lines().toList()) {
      Document event = json(line);
      String action = event.get("hook").text("action").replaceAll("create|update", "write");
      times.put(
          "%s %s %s %s"
              .formatted(
                  event.text("type"),
                  action,
                  event.text("root"),
                  event.get("hook").get("resource").text("addr")),
          time++);
    }
    for (Thing user : estate.things) {
      for (Thing used : user.upstream().toList()) {
        before(times, "write " + used.label(), "write " + user.label());
        if (user.present || estate.isRemembered(user, used)) {
          before(times, "delete " + user.label(), "delete " + used.label());
        }
        if (planned.getOrDefault(used.label(), "").startsWith("[create, delete]")) {
          before(times, "write " + user.label(), "delete " + used.label());
        }
      }
    }
  }

  private static void before(Map<String, Integer> times, String earlier, String later) {
    if (times.get("apply_complete " + earlier) instanceof Integer end
        && times.get("apply_start " + later) instanceof Integer start) {
      assertThat(end).as("%s before %s", earlier, later).isLessThan(start);
    }
  }

  private static Map<String, String> changes(Document plan, String root) {
    return plan.get("resource_changes").items().stream()
        .filter(each -> each.text("mode").equals("managed"))
        .collect(
            Collectors.toMap(
                each -> label(root, each),
                each ->
                    each.get("change").get("actions").texts()
                        + each.get("change").get("after").text("input").replaceAll(ID, "ID"),
                String::concat,
                TreeMap::new));
  }

  private static Map<String, String> inputs(Document module, String root) {
    return module.get("resources").items().stream()
        .filter(each -> each.text("mode").equals("managed"))
        .collect(
            Collectors.toMap(
                each -> label(root, each),
                each -> each.get("values").text("input").replaceAll(ID, "ID")));
  }

  private static String label(String root, Document resource) {
    return root + resource.text("address").replaceFirst("^module\\.(\\w+)\\.", "$1 ");
  }

  private static Document json(String text) {
    try {
      return Document.parse(text.getBytes(UTF_8), "output");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
