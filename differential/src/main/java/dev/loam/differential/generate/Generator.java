package dev.loam.differential.generate;

import dev.loam.differential.generate.Blueprint.Kind;
import dev.loam.differential.history.HistoryStep;
import dev.loam.differential.history.Item;
import java.util.ArrayList;
import java.util.List;

/** Makes an edit history of a root module and two others, which may be nested and repeated. */
public final class Generator {
  private final Dice dice;
  private final Blueprints maker;
  private final boolean excludes;
  private final Design root;
  private final List<Design> designs;
  private List<String> formerAddresses = List.of();
  private int remote = 1;

  private Generator(long seed, boolean excludes) {
    this.dice = new Dice(seed);
    this.maker = new Blueprints(dice);
    this.excludes = excludes;
    Design inner = design("inner", List.of(), 1 + dice.below(3));
    Design outer = design("outer", List.of(inner), 2 + dice.below(2));
    root = design(HistoryStep.ROOT, List.of(outer, outer, inner), 2 + dice.below(4));
    designs = List.of(root, outer, inner);
  }

  /** With {@code excludes}, steps may use OpenTofu's {@code -exclude}. */
  public static List<HistoryStep> history(long seed, boolean excludes) {
    Generator generator = new Generator(seed, excludes);
    List<HistoryStep> steps = new ArrayList<>();
    steps.add(generator.step(generator.dice.percent(12)));
    for (int left = 3 + generator.dice.below(3); left > 0; left--) {
      generator.edit();
      steps.add(generator.step(true));
    }
    return steps;
  }

  private Design design(String folder, List<Design> callable, int size) {
    Design design =
        new Design(folder, callable, dice.percent(15), new ArrayList<>(), new ArrayList<>());
    Edits edits = new Edits(dice, maker, design);
    for (int position = 0; position < size; position++) {
      edits.add(position, dice.percent(10));
    }
    if (!callable.isEmpty() && dice.percent(design.isRoot() ? 75 : 25)) {
      edits.add(dice.below(size + 1), Kind.MODULE);
      edits.add(size + 1, Kind.RESOURCE);
    }
    for (String name : List.of("first", "second")) {
      design
          .nodes()
          .add(maker.node(Kind.OUTPUT, "", design.referable(design.nodes().size())).named(name));
    }
    return design;
  }

  private void edit() {
    for (Design design : designs) {
      if (dice.percent(70)) {
        design.refactoring().clear();
      }
    }
    for (int left = dice.below(6); left > 0; left--) {
      new Edits(dice, maker, dice.percent(30) ? root : dice.among(designs)).any();
    }
    remote += dice.percent(25) ? 1 : 0;
  }

  private HistoryStep step(boolean flagged) {
    List<String> addresses = root.addresses(dice);
    List<String> flags = flagged ? flags(addresses) : List.of();
    formerAddresses = addresses;
    return new HistoryStep(designs.stream().<Item>map(Design::text).toList(), remote, flags);
  }

  private List<String> flags(List<String> addresses) {
    List<String> flags = new ArrayList<>();
    int mode = dice.below(100);
    boolean destroys = mode < 18;
    boolean onlyRefreshes = mode >= 90;
    if (destroys || onlyRefreshes) {
      flags.add(destroys ? "-destroy" : "-refresh-only");
    }
    if (!onlyRefreshes && dice.percent(12)) {
      flags.add("-refresh=false");
    }
    if (dice.percent(destroys ? 65 : 35)) {
      String flag = excludes && dice.percent(50) ? "-exclude=" : "-target=";
      for (int left = dice.percent(25) ? 2 : 1; left > 0; left--) {
        flags.add(flag + address(dice.percent(20) ? formerAddresses : addresses));
      }
    }
    if (!destroys && !onlyRefreshes && dice.percent(18)) {
      flags.add(
          "-replace="
              + address(
                  addresses.stream().filter(each -> each.contains("terraform_data")).toList()));
    }
    if (dice.percent(12)) {
      flags.add(dice.percent(50) ? "-var=n=" + dice.below(4) : "-var=in=v" + dice.below(10));
    }
    return flags.stream().distinct().toList();
  }

  private String address(List<String> addresses) {
    return addresses.isEmpty() || dice.percent(3) ? "terraform_data.absent" : dice.among(addresses);
  }
}
