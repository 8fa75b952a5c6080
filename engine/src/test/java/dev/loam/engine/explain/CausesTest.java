package dev.loam.engine.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.engine.baseline.Baselines;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.Bytes;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.Target;
import dev.loam.model.explain.Explanation;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.state.Baseline;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Makes one known change in a random configuration, and asks why each object in the next plan
 * changes. {@code -Dcauses=N} runs more seeds, and {@code -DfirstSeed=N} others.
 */
class CausesTest {
  private enum Change {
    EDIT,
    VARIABLE,
    FILE,
    DRIFT,
    UPSTREAM,
    PARTIAL_APPLY
  }

  private static final class Score {
    int trials;
    int explanations;
    int exact;
    int exactWithout;

    final List<String> misses = new ArrayList<>();
    final List<String> falsehoods = new ArrayList<>();
  }

  @Test
  void namesTheOneChange(@TempDir Path folder) throws IOException {
    Map<Change, Score> scores = new EnumMap<>(Change.class);
    int first = Integer.getInteger("firstSeed", 0);
    for (int seed = first; seed < first + Integer.getInteger("causes", 60); seed++) {
      Change change = Change.values()[seed % Change.values().length];
      new Trial(seed, folder).run(change, scores.computeIfAbsent(change, _ -> new Score()));
    }
    scores.forEach((change, score) ->
        System.out.printf(
            "%-13s %4d trials, %5d explanations; exact in %4d with evidence, %4d without;  %d"
                + " false%n",
            change,
            score.trials,
            score.explanations,
            score.exact,
            score.exactWithout,
            score.falsehoods.size()));
    scores
        .values()
        .forEach(score ->
            Stream.concat(score.falsehoods.stream(), score.misses.stream())
                .limit(6)
                .forEach(each -> System.out.println(each.lines().findFirst().orElseThrow())));
    assertThat(scores.values().stream().flatMap(score -> score.falsehoods.stream()).limit(1))
        .as("false causes")
        .isEmpty();
    assertThat(scores.values()).allMatch(score -> score.exact > 0);
    assertThat(scores.values().stream().mapToInt(score -> score.exact).sum() * 100)
        .as("exact with evidence")
        .isGreaterThanOrEqualTo(
            95 * scores.values().stream().mapToInt(score -> score.trials).sum());
  }

  private static final class Trial {
    private final int seed;
    private final Random random;
    private final Workshop shop;
    private String done = "";

    Trial(int seed, Path folder) throws IOException {
      this.seed = seed;
      random = new Random(new SplittableRandom(seed).nextLong());
      shop = new Workshop(folder);
      shop.sources.put(
          "main.tf",
          RandomModule.write(random, true) + "variable \"secret\" { sensitive = true }\n");
      shop.sources.put(
          "child/main.tf", RandomModule.write(random, false) + "variable \"label\" {}\n");
      shop.variables.putAll(
          Map.of(
              "plain",
              Value.of("plain"),
              "other",
              Value.of("other"),
              "flag",
              Value.of(random.nextBoolean()),
              "size",
              Value.of(2),
              "secret",
              Value.of("first-secret"),
              "table",
              object("a", "one", "b", "two"),
              "names",
              Value.tuple(List.of(Value.of("ann"), Value.of("bob"))),
              "shape",
              object("left", "left")));
      Files.writeString(folder.resolve("notes.txt"), "old notes");
      Files.writeString(folder.resolve("settings.yaml"), "zone: old\n");
      Files.writeString(folder.resolve("page.tftpl"), "old ${a} ${b}");
      shop.apply(shop.plan());
    }

    private static Value object(String... pairs) {
      return Value.object(
          IntStream.range(0, pairs.length / 2)
              .boxed()
              .collect(Collectors.toMap(i -> pairs[2 * i], i -> Value.of(pairs[2 * i + 1]))));
    }

    private <T> T pick(Collection<T> all) {
      return List.copyOf(all).get(random.nextInt(all.size()));
    }

    void run(Change change, Score score) throws IOException {
      // A change that no object feels is applied, and so becomes part of the past.
      for (int tries = 0; tries < 5; tries++) {
        Predicate<Explanation.Root> truth = make(change, tries);
        Plan plan = shop.plan();
        if (!plan.shownChanges().isEmpty()) {
          judge(plan, truth, score);
          return;
        }
        shop.apply(plan);
      }
    }

    private void judge(Plan plan, Predicate<Explanation.Root> truth, Score score) {
      score.trials++;
      score.explanations += plan.shownChanges().size();
      for (Baseline evidence : List.of(shop.baseline, Baseline.NONE)) {
        boolean exact = true;
        for (Explanation explanation : shop.explain(plan, evidence)) {
          for (Explanation.Chain chain : explanation.chains()) {
            Explanation.Root root = chain.root();
            assertThat(root.text()).as("seed %d", seed).doesNotContain("fault of its own");

            if (root.kind() == Explanation.Kind.UNKNOWN || !truth.test(root)) {
              exact = false;
              (root.kind() != Explanation.Kind.UNKNOWN
                      ? score.falsehoods
                      : evidence.isEmpty() ? new ArrayList<String>() : score.misses)
                  .add(
                      "seed %d, after %s, %s evidence: %s%n%s"
                          .formatted(
                              seed,
                              done,
                              evidence.isEmpty() ? "without" : "with",
                              chain,
                              shop.sources));
            }
          }
        }
        score.exact += exact && !evidence.isEmpty() ? 1 : 0;
        score.exactWithout += exact && evidence.isEmpty() ? 1 : 0;
      }
    }

    /** Gives the test for the true cause. */
    private Predicate<Explanation.Root> make(Change change, int round) throws IOException {
      return switch (change) {
        case EDIT -> edit();
        case VARIABLE -> variable("new" + round);
        case FILE -> {
          String name = pick(List.of("notes.txt", "settings.yaml", "page.tftpl"));
          Files.writeString(
              shop.folder.resolve(name),
              Files.readString(shop.folder.resolve(name)).replace("old", "older"));
          done = "a change to " + name;
          yield root -> root.kind() == Explanation.Kind.FILE && root.text().endsWith(name);
        }
        case DRIFT -> perhapsRefreshed(drift());
        case UPSTREAM -> {
          List<ObjectAddress> lookups =
              shop.state.objects().keySet().stream()
                  .filter(address -> !address.name().isManaged())
                  .toList();
          ObjectAddress address = lookups.isEmpty() ? null : pick(lookups);
          shop.warehouse.lookups.put(address == null ? "" : address.name().name(), "new" + round);
          done = "a new result from " + address;
          yield perhapsRefreshed(root ->
              root.kind() == Explanation.Kind.DATA
                  && root.text().equals("a new result from " + address));
        }
        case PARTIAL_APPLY -> partly(random.nextBoolean() ? edit() : variable("new" + round));
      };
    }

    private Predicate<Explanation.Root> edit() {
      String file = random.nextInt(3) == 0 ? "child/main.tf" : "main.tf";
      String text = shop.sources.get(file);
      List<MatchResult> literals =
          Pattern.compile("(lit|sub)\\d+x").matcher(text).results().toList();
      if (literals.isEmpty()) {
        return _ -> false;
      }
      MatchResult literal = pick(literals);
      shop.sources.put(
          file, text.substring(0, literal.end()) + "y" + text.substring(literal.end()));
      int line = new SourceFile(file, text).lineAt(literal.start());
      done = "an edit to " + literal.group();
      return root ->
          root.kind() == Explanation.Kind.EDIT
              && root.range() != null
              && root.range().toString().equals(file + ":" + line);
    }

    private Predicate<Explanation.Root> variable(String fresh) {
      String name = pick(new TreeSet<>(shop.variables.keySet()));
      shop.variables.compute(
          name,
          (_, old) ->
              switch (name) {
                case "flag" -> Value.of(!old.asBoolean());
                case "size" -> Value.of(random.nextBoolean() ? 1 : 3);
                case "table" ->
                    pick(
                        List.of(
                            object("a", fresh, "b", "two"),
                            object("a", "one"),
                            object("a", "one", "b", "two", "c", fresh)));
                case "names" ->
                    Value.tuple(
                        random.nextBoolean()
                            ? List.of(Value.of(fresh))
                            : List.of(Value.of("ann"), Value.of(fresh)));
                case "shape" ->
                    random.nextBoolean()
                        ? object("left", fresh)
                        : object("left", "left", "right", fresh);
                default -> Value.of(fresh + "-value");
              });
      done = "var." + name + " = " + shop.variables.get(name);
      return root ->
          root.kind() == Explanation.Kind.VARIABLE && root.text().startsWith("var." + name + ",");
    }

    private Predicate<Explanation.Root> drift() {
      ObjectAddress address =
          pick(
              shop.state.objects().keySet().stream()
                  .filter(each -> each.name().isManaged())
                  .toList());
      String id =
          Baselines.decode(address, shop.state.objects().get(address), shop.warehouse)
              .attribute("id")
              .asString();
      String attribute = pick(List.of("note", "size", "tags", "all"));
      shop.warehouse.objects.compute(
          id,
          (_, object) ->
              attribute.equals("all")
                  ? null
                  : Warehouse.with(
                      object,
                      attribute,
                      attribute.equals("tags")
                          ? Value.map(
                              Type.STRING,
                              object
                                  .attribute("tags")
                                  .entries()
                                  .with(pick(List.of("one", "extra")), Value.of("by hand")))
                          : Value.of("by hand")));
      done = "drift in " + attribute + " of " + address;
      return root ->
          root.kind() == Explanation.Kind.DRIFT
              && root.text().startsWith("drift: " + address + " was");
    }

    private Predicate<Explanation.Root> perhapsRefreshed(Predicate<Explanation.Root> truth) {
      if (random.nextInt(3) == 0) {
        shop.apply(shop.plan(PlanMode.REFRESH_ONLY, List.of()));
        done += " and a refresh";
      }
      return truth;
    }

    /**
     * What reads an object that the apply changed is behind because of that. What reads the change
     * itself still has that cause.
     */
    private Predicate<Explanation.Root> partly(Predicate<Explanation.Root> original) {
      Plan whole = shop.plan();
      List<ResourceChange> changes =
          whole.shownChanges().stream()
              .filter(change -> change.address().name().isManaged() && !change.after().isNull())
              .toList();
      if (changes.isEmpty()) {
        return original;
      }
      State before = shop.state;
      ResourceChange chosen = pick(changes);
      boolean targeted = random.nextBoolean();
      shop.warehouse.failing = targeted ? "" : chosen.after().attribute("name").asString();
      shop.apply(
          targeted
              ? shop.plan(PlanMode.NORMAL, List.of(Target.of(chosen.address().instance())))
              : whole);
      shop.warehouse.failing = "";
      done +=
          (targeted ? " and an apply of only " : " and an apply that failed at ")
              + chosen.address();
      List<ObjectAddress> touched =
          whole.shownChanges().stream()
              .map(ResourceChange::address)
              .filter(address ->
                  !Objects.equals(attributes(before, address), attributes(shop.state, address)))
              .toList();
      return original.or(root ->
          root.kind() == Explanation.Kind.PARTIAL_APPLY
              && touched.stream()
                  .anyMatch(address ->
                      root.text().contains(" " + address + " ")
                          || root.text().endsWith(" " + address)));
    }

    private static Bytes attributes(State state, ObjectAddress address) {
      return state.objects().get(address) instanceof StoredObject object
          ? object.attributes()
          : null;
    }
  }
}
