package dev.loam.differential.generate;

import dev.loam.differential.generate.Blueprint.Kind;
import dev.loam.differential.generate.Blueprint.Repetition;
import dev.loam.differential.history.HistoryStep;
import dev.loam.differential.history.Item;
import dev.loam.differential.history.Item.Block;
import java.util.ArrayList;
import java.util.List;

/** A module as it is being edited. It may call the modules in {@code callable}. */
record Design(
    String folder,
    List<Design> callable,
    boolean validated,
    List<Blueprint> nodes,
    List<Item> refactoring) {
  boolean isRoot() {
    return folder.equals(HistoryStep.ROOT);
  }

  Design called(Blueprint call) {
    return callable.stream()
        .filter(each -> each.folder().equals(call.source()))
        .findFirst()
        .orElseThrow();
  }

  /** The nodes before a position that can be referred to. */
  List<Blueprint> referable(int position) {
    return nodes.subList(0, position).stream()
        .filter(node -> node.repeatable() || node.kind() == Kind.LOCAL)
        .toList();
  }

  Block text() {
    List<Item> items = new ArrayList<>(Blocks.variables(validated));
    for (int index = 0; index < nodes.size(); index++) {
      items.add(new Blocks(nodes.get(index), nodes.subList(0, index), isRoot()).block());
    }
    items.addAll(refactoring);
    return new Block(folder, items);
  }

  /** The address of every module, resource and instance, and a few with keys that do not exist. */
  List<String> addresses(Dice dice) {
    List<String> addresses = new ArrayList<>();
    for (Blueprint node : nodes.stream().filter(Blueprint::repeatable).toList()) {
      List<String> instances = new ArrayList<>(node.shape().keys());
      if (node.shape().repetition() != Repetition.NONE && dice.percent(20)) {
        instances.add(dice.percent(50) ? node.shape().key(3) : "");
      }
      addresses.add(node.address());
      for (String key : instances) {
        addresses.add(node.address() + key);
        if (node.kind() == Kind.MODULE) {
          called(node)
              .addresses(dice)
              .forEach(inner -> addresses.add(node.address() + key + "." + inner));
        }
      }
    }
    return addresses;
  }
}
