package dev.loam.differential.generate;

import dev.loam.differential.generate.Blueprint.Repetition;
import dev.loam.differential.generate.Blueprint.Trait;
import dev.loam.differential.generate.Blueprint.Use;
import dev.loam.differential.history.HistoryStep;
import dev.loam.differential.history.Item;
import dev.loam.differential.history.Item.Argument;
import dev.loam.differential.history.Item.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the block for a node. */
final class Blocks {
  private static final String JOINED = "join(\"-\", [%s])";

  private final Blueprint node;
  private final BlueprintReferences references;
  private final boolean inRoot;

  Blocks(Blueprint node, List<Blueprint> earlier, boolean inRoot) {
    this.node = node;
    this.references = new BlueprintReferences(node, earlier);
    this.inRoot = inRoot;
  }

  /** Every module has the same two variables, so that any call of it is valid. */
  static List<Item> variables(boolean validated) {
    List<Item> text = new ArrayList<>(List.of(Argument.of("default", "\"in\"")));
    if (validated) {
      text.add(condition("validation", "!startswith(var.in, \"v9\")", List.of()));
    }
    return List.of(
        new Block("variable \"in\"", text),
        Block.of("variable \"n\"", Argument.of("default", "2")));
  }

  Block block() {
    String name = " \"" + node.name() + "\"";
    return switch (node.kind()) {
      case RESOURCE -> new Block("resource \"terraform_data\"" + name, resource());
      case DATA -> new Block("data \"terraform_remote_state\"" + name, data());
      case MODULE -> new Block("module" + name, call());
      case LOCAL -> Block.of("locals", new Argument(node.name(), JOINED, value()));
      case OUTPUT -> new Block("output" + name, output());
      case CHECK -> new Block("check" + name, check());
    };
  }

  private List<Item> resource() {
    List<Item> items = repetition();
    items.add(new Argument("input", JOINED, value()));
    List<String> triggers = new ArrayList<>(references.terms(Use.TRIGGER));
    if (node.traits().get(Trait.TRIGGER) instanceof Integer variant) {
      triggers.addFirst("\"t" + variant + "\"");
    }
    addList(items, "triggers_replace", triggers);
    addList(items, "depends_on", references.terms(Use.DEPENDS_ON));
    List<Item> lifecycle = new ArrayList<>();
    if (node.traits().get(Trait.CREATE_BEFORE_DESTROY) instanceof Integer variant) {
      lifecycle.add(Argument.of("create_before_destroy", String.valueOf(variant >= 10)));
    }
    if (node.traits().containsKey(Trait.PREVENT_DESTROY)) {
      lifecycle.add(Argument.of("prevent_destroy", "true"));
    }
    if (node.traits().get(Trait.IGNORE_CHANGES) instanceof Integer variant) {
      List<String> ignored =
          List.of("[input]", "[triggers_replace]", "all", "[triggers_replace[0]]");
      lifecycle.add(Argument.of("ignore_changes", ignored.get(variant % ignored.size())));
    }
    addList(lifecycle, "replace_triggered_by", references.terms(Use.REPLACE_TRIGGERED_BY));
    addLifecycle(items, lifecycle, "self.output");
    if (node.traits().get(Trait.PROVISIONER) instanceof Integer variant) {
      items.add(provisioner(variant));
    }
    return items;
  }

  private Block provisioner(int variant) {
    String forOneKey =
        switch (node.shape().repetition()) {
          case NONE -> "false";
          case COUNT -> "test ${count.index} != 0";
          case FOR_EACH -> "test ${each.key} != k0";
        };
    List<Item> items = new ArrayList<>();
    items.add(
        Argument.of("command", "\"" + List.of("true", "false", forOneKey).get(variant % 3) + "\""));
    if (variant % 5 < 2) {
      items.add(Argument.of("when", "destroy"));
    }
    if (variant >= 90) {
      items.add(Argument.of("on_failure", "continue"));
    }
    return new Block("provisioner \"local-exec\"", items);
  }

  private List<Item> data() {
    List<Item> items = repetition();
    items.addAll(remoteState());
    addList(items, "depends_on", references.terms(Use.DEPENDS_ON));
    addLifecycle(items, new ArrayList<>(), "self.outputs.w");
    return items;
  }

  private List<Item> remoteState() {
    // A configuration is no state file, so reading it fails.
    String file = node.traits().containsKey(Trait.UNREADABLE) ? "main.tf" : HistoryStep.REMOTE_FILE;
    return List.of(
        Argument.of("backend", "\"local\""),
        Argument.of("config", "{ path = \"" + file + "\" }"),
        new Argument("defaults", "{ w = " + JOINED + " }", value()));
  }

  private List<Item> call() {
    List<Item> items = repetition();
    items.addFirst(Argument.of("source", "\"" + (inRoot ? "./" : "../") + node.source() + "\""));
    items.add(new Argument("in", JOINED, value()));
    if (node.traits().get(Trait.TRIGGER) instanceof Integer variant) {
      boolean byIndex = node.shape().repetition() == Repetition.COUNT && variant % 2 == 0;
      items.add(Argument.of("n", byIndex ? "count.index + 1" : String.valueOf(variant % 3)));
    }
    addList(items, "depends_on", references.terms(Use.DEPENDS_ON));
    return items;
  }

  private List<Item> output() {
    List<Item> items = new ArrayList<>(List.of(new Argument("value", JOINED, value())));
    if (node.traits().containsKey(Trait.SENSITIVE) && inRoot) {
      items.add(Argument.of("sensitive", "true"));
    }
    addList(items, "depends_on", references.terms(Use.DEPENDS_ON));
    addPrecondition(items);
    return items;
  }

  private List<Item> check() {
    String test =
        node.traits().containsKey(Trait.POSTCONDITION) ? " == \"never\"" : " != \"never\"";
    // The peers meet a cycle if anything depends on a module whose check has a data source.
    if (!inRoot || !node.traits().containsKey(Trait.TRIGGER)) {
      return List.of(condition("assert", "join(var.in, [%s])" + test, value()));
    }
    return List.of(
        new Block("data \"terraform_remote_state\" \"" + node.name() + "\"", remoteState()),
        condition(
            "assert",
            "data.terraform_remote_state." + node.name() + ".outputs.w" + test,
            List.of()));
  }

  private List<String> value() {
    List<String> terms = new ArrayList<>();
    terms.add("\"v" + node.traits().getOrDefault(Trait.VALUE, 0) + "\"");
    if (node.traits().get(Trait.VARIABLE) instanceof Integer variant) {
      terms.add(
          switch (variant % 4 == 0 ? node.shape().repetition() : Repetition.NONE) {
            case NONE -> "var.in";
            case COUNT -> "count.index";
            case FOR_EACH -> "each.key";
          });
    }
    if (node.traits().containsKey(Trait.SENSITIVE)) {
      terms.add("sensitive(\"hidden\")");
    }
    terms.addAll(references.terms(Use.VALUE));
    return terms;
  }

  private List<Item> repetition() {
    List<String> sizes = references.terms(Use.SIZE);
    String size = !sizes.isEmpty() ? sizes.getFirst() : node.shape().variable() ? "var.n" : "";
    String keys =
        size.isEmpty()
            ? IntStream.range(0, node.shape().size())
                .mapToObj(index -> "\"k" + index + "\"")
                .collect(Collectors.joining(", "))
            : "for index in range(" + size + ") : \"k${index}\"";
    return new ArrayList<>(
        switch (node.shape().repetition()) {
          case NONE -> List.<Item>of();
          case COUNT ->
              List.<Item>of(
                  Argument.of(
                      "count", size.isEmpty() ? String.valueOf(node.shape().size()) : size));
          case FOR_EACH -> List.<Item>of(Argument.of("for_each", "toset([" + keys + "])"));
        });
  }

  private void addLifecycle(List<Item> items, List<Item> lifecycle, String own) {
    addPrecondition(lifecycle);
    if (node.traits().get(Trait.POSTCONDITION) instanceof Integer variant) {
      lifecycle.add(
          condition(
              "postcondition", own + (variant < 15 ? " == " : " != ") + "\"never\"", List.of()));
    }
    if (!lifecycle.isEmpty()) {
      items.add(new Block("lifecycle", lifecycle));
    }
  }

  private void addPrecondition(List<Item> items) {
    List<String> terms = references.terms(Use.PRECONDITION);
    if (!terms.isEmpty()) {
      boolean fails = node.traits().getOrDefault(Trait.VALUE, 0) >= 88;
      items.add(condition("precondition", JOINED + (fails ? " == " : " != ") + "\"never\"", terms));
    }
  }

  private static Block condition(String label, String form, List<String> terms) {
    return Block.of(
        label, new Argument("condition", form, terms), Argument.of("error_message", "\"No.\""));
  }

  private static void addList(List<Item> items, String name, List<String> terms) {
    if (!terms.isEmpty()) {
      items.add(new Argument(name, "[%s]", terms));
    }
  }
}
