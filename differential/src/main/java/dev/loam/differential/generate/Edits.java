package dev.loam.differential.generate;

import dev.loam.differential.generate.Blueprint.Kind;
import dev.loam.differential.generate.Blueprint.Link;
import dev.loam.differential.generate.Blueprint.Repetition;
import dev.loam.differential.generate.Blueprint.Shape;
import dev.loam.differential.generate.Blueprint.Trait;
import dev.loam.differential.history.Item.Argument;
import dev.loam.differential.history.Item.Block;
import java.util.ArrayList;
import java.util.List;

/** The changes that people make to a module between two runs. */
record Edits(Dice dice, Blueprints maker, Design design) {
  void any() {
    List<Blueprint> nodes = design.nodes();
    int roll = dice.below(100);
    if (roll < 12 || nodes.isEmpty()) {
      add(dice.below(nodes.size() + 1), true);
      return;
    }
    int index = dice.below(nodes.size());
    if (!nodes.get(index).repeatable()) {
      index = dice.below(nodes.size());
    }
    Blueprint node = nodes.get(index);
    if (roll < 24) {
      nodes.set(index, node.with(Trait.VALUE, dice.below(100)));
    } else if (roll < 40) {
      nodes.set(index, node.with(Trait.TRIGGER, dice.below(100)));
    } else if (roll < 52) {
      nodes.set(index, toggled(node));
    } else if (roll < 61) {
      relink(index);
    } else if (roll < 66) {
      reverse(index);
    } else if (roll < 78) {
      remove(index);
    } else if (node.repeatable()) {
      if (roll < 91) {
        reshape(index);
      } else if (roll < 97) {
        rename(index);
      } else {
        moveIntoModule(index);
      }
    }
  }

  void add(int position, boolean mayImport) {
    int roll = dice.below(100);
    Kind kind =
        roll < 58
            ? Kind.RESOURCE
            : roll < 72 ? Kind.DATA : roll < 80 ? Kind.LOCAL : roll < 85 ? Kind.CHECK : Kind.MODULE;
    Blueprint node =
        add(position, kind == Kind.MODULE && design.callable().isEmpty() ? Kind.RESOURCE : kind);
    if (mayImport && design.isRoot() && dice.percent(50)) {
      String address = node.address() + node.shape().key(0);
      if (node.kind() == Kind.RESOURCE) {
        addImport(address);
      } else if (node.kind() == Kind.MODULE) {
        design.called(node).nodes().stream()
            .filter(inner -> inner.kind() == Kind.RESOURCE)
            .findFirst()
            .ifPresent(inner -> addImport(address + "." + inner.address() + inner.shape().key(0)));
      }
    }
  }

  Blueprint add(int position, Kind kind) {
    String source = kind == Kind.MODULE ? dice.among(design.callable()).folder() : "";
    Blueprint node = maker.node(kind, source, design.referable(position));
    design.nodes().add(position, node);
    return node;
  }

  private void addImport(String address) {
    design
        .refactoring()
        .add(
            Block.of(
                "import",
                Argument.of("to", address),
                Argument.of("id", "\"imported" + dice.below(1000) + "\"")));
  }

  private Blueprint toggled(Blueprint node) {
    List<Trait> present =
        node.traits().keySet().stream().filter(trait -> trait != Trait.VALUE).toList();
    if (!present.isEmpty() && dice.percent(45)) {
      return node.without(dice.among(present));
    }
    Trait trait =
        dice.percent(30) ? Trait.CREATE_BEFORE_DESTROY : dice.among(List.of(Trait.values()));
    return node.with(trait, dice.below(100));
  }

  private void relink(int index) {
    Blueprint node = design.nodes().get(index);
    List<Link> links = new ArrayList<>(node.links());
    if (!links.isEmpty() && dice.percent(45)) {
      links.remove(dice.below(links.size()));
    } else if (!design.referable(index).isEmpty()) {
      links.add(maker.link(node.kind(), dice.among(design.referable(index))));
    }
    design.nodes().set(index, node.linked(links));
  }

  /** Puts the node before one that it depends on, and makes that one depend on it. */
  private void reverse(int index) {
    List<Blueprint> nodes = design.nodes();
    Blueprint node = nodes.get(index);
    for (int position = 0; position < index; position++) {
      Blueprint other = nodes.get(position);
      if (node.links().stream().anyMatch(link -> link.target().equals(other.name()))) {
        List<Link> links = new ArrayList<>(other.links());
        links.add(maker.link(other.kind(), node));
        nodes.set(position, other.linked(links));
        nodes.add(position, nodes.remove(index));
        return;
      }
    }
  }

  private void remove(int index) {
    Blueprint node = design.nodes().get(index);
    if (node.kind() == Kind.OUTPUT && !design.isRoot()) {
      return;
    }
    design.nodes().remove(index);
    if ((node.kind() == Kind.RESOURCE || node.kind() == Kind.MODULE) && dice.percent(35)) {
      Block lifecycle =
          Block.of("lifecycle", Argument.of("destroy", String.valueOf(dice.percent(35))));
      design.refactoring().add(Block.of("removed", Argument.of("from", node.address()), lifecycle));
    }
  }

  private void reshape(int index) {
    Blueprint node = design.nodes().get(index);
    Repetition old = node.shape().repetition();
    Shape shape = old != Repetition.NONE && dice.percent(65) ? maker.shape(old) : maker.shape();
    design.nodes().set(index, node.shaped(shape));
    if (shape.repetition() != old && dice.percent(50)) {
      moved(node, node.address() + node.shape().key(0), node.address() + shape.key(dice.below(2)));
    }
  }

  private void rename(int index) {
    Blueprint node = design.nodes().get(index);
    Blueprint renamed = node.named(maker.name(node.kind()));
    design.nodes().set(index, renamed);
    design
        .nodes()
        .replaceAll(each ->
            each.linked(
                each.links().stream()
                    .map(link ->
                        link.target().equals(node.name())
                            ? new Link(link.use(), renamed.name(), link.style())
                            : link)
                    .toList()));
    if (dice.percent(80)) {
      moved(node, node.address(), renamed.address());
    }
  }

  private void moveIntoModule(int index) {
    Blueprint node = design.nodes().get(index);
    List<Blueprint> calls =
        design.nodes().stream().filter(each -> each.kind() == Kind.MODULE).toList();
    if (node.kind() == Kind.RESOURCE && !calls.isEmpty()) {
      Blueprint call = dice.among(calls);
      design.called(call).nodes().addFirst(design.nodes().remove(index));
      moved(node, node.address(), call.address() + call.shape().key(0) + "." + node.address());
    }
  }

  private void moved(Blueprint node, String from, String to) {
    if (node.kind() != Kind.DATA) {
      design.refactoring().add(Block.of("moved", Argument.of("from", from), Argument.of("to", to)));
    }
  }
}
