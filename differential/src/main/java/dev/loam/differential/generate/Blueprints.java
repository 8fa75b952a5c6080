package dev.loam.differential.generate;

import dev.loam.differential.generate.Blueprint.Kind;
import dev.loam.differential.generate.Blueprint.Link;
import dev.loam.differential.generate.Blueprint.Repetition;
import dev.loam.differential.generate.Blueprint.Shape;
import dev.loam.differential.generate.Blueprint.Trait;
import dev.loam.differential.generate.Blueprint.Use;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;

/** Makes random nodes, and their parts. A name is never given twice. */
final class Blueprints {
  private final Dice dice;
  private int named;

  Blueprints(Dice dice) {
    this.dice = dice;
  }

  String name(Kind kind) {
    return kind.name().substring(0, 1).toLowerCase(Locale.ROOT) + ++named;
  }

  Blueprint node(Kind kind, String source, List<Blueprint> earlier) {
    Blueprint node =
        new Blueprint(
            kind, name(kind), source, Shape.SINGLE, new EnumMap<>(Trait.class), List.of());
    for (Trait trait : Trait.values()) {
      if (dice.percent(chance(trait))) {
        node = node.with(trait, dice.below(100));
      }
    }
    List<Link> links = new ArrayList<>();
    for (int left = dice.below(3) + (kind == Kind.RESOURCE ? 0 : 1);
        left > 0 && !earlier.isEmpty();
        left--) {
      links.add(link(kind, dice.among(earlier)));
    }
    return node.linked(links).shaped(node.repeatable() ? shape() : Shape.SINGLE);
  }

  /** What stops a plan is rare, since a plan that fails shows little. */
  static int chance(Trait trait) {
    return switch (trait) {
      case VALUE -> 100;
      case TRIGGER, VARIABLE -> 45;
      case CREATE_BEFORE_DESTROY -> 25;
      case IGNORE_CHANGES, POSTCONDITION -> 8;
      case PROVISIONER -> 5;
      case PREVENT_DESTROY, SENSITIVE -> 2;
      case UNREADABLE -> 1;
    };
  }

  Link link(Kind from, Blueprint target) {
    int roll = dice.below(100);
    Use use;
    if (roll < 45 || from == Kind.LOCAL || from == Kind.CHECK) {
      use = Use.VALUE;
    } else if (roll < 65) {
      use = Use.DEPENDS_ON;
    } else if (roll < 71) {
      use = Use.PRECONDITION;
    } else if (roll < 77) {
      use = Use.SIZE;
    } else if (from == Kind.RESOURCE) {
      use = roll < 89 ? Use.TRIGGER : Use.REPLACE_TRIGGERED_BY;
    } else {
      use = roll < 89 ? Use.VALUE : Use.DEPENDS_ON;
    }
    return new Link(use, target.name(), dice.below(1000));
  }

  Shape shape() {
    return dice.percent(45)
        ? Shape.SINGLE
        : shape(dice.percent(55) ? Repetition.COUNT : Repetition.FOR_EACH);
  }

  Shape shape(Repetition repetition) {
    return new Shape(repetition, dice.among(List.of(0, 1, 1, 2, 2, 2, 2, 3)), dice.percent(15));
  }
}
