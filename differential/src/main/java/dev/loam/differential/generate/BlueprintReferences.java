package dev.loam.differential.generate;

import dev.loam.differential.generate.Blueprint.Kind;
import dev.loam.differential.generate.Blueprint.Link;
import dev.loam.differential.generate.Blueprint.Repetition;
import dev.loam.differential.generate.Blueprint.Shape;
import dev.loam.differential.generate.Blueprint.Use;
import java.util.ArrayList;
import java.util.List;

/** Writes a block's references. Only those to earlier blocks count, so there is never a cycle. */
record BlueprintReferences(Blueprint node, List<Blueprint> earlier) {
  List<String> terms(Use use) {
    List<String> terms = new ArrayList<>();
    for (Link link : node.links()) {
      for (Blueprint target : earlier) {
        if (link.use() == use && target.name().equals(link.target()) && suits(use, target)) {
          terms.add(term(link, target));
        }
      }
    }
    return terms.stream().distinct().toList();
  }

  private static boolean suits(Use use, Blueprint target) {
    return switch (use) {
      case VALUE, TRIGGER, PRECONDITION -> target.repeatable() || target.kind() == Kind.LOCAL;
      case DEPENDS_ON -> target.repeatable();
      case REPLACE_TRIGGERED_BY -> target.kind() == Kind.RESOURCE;
      case SIZE -> target.repeatable() && target.shape().repetition() != Repetition.NONE;
    };
  }

  private String term(Link link, Blueprint target) {
    int style = link.style();
    String address = target.address();
    return switch (link.use()) {
      case VALUE, TRIGGER, PRECONDITION -> value(target, style);
      case DEPENDS_ON -> style % 5 == 0 && isFixed(target) ? address + key(target, style) : address;
      case REPLACE_TRIGGERED_BY -> trigger(target, style);
      case SIZE -> "length(" + address + ")";
    };
  }

  private static String key(Blueprint target, int style) {
    return target.shape().key(style / 7 % Math.max(1, target.shape().size()));
  }

  /** Whether it surely has the keys of its shape, and at least one. */
  private static boolean isFixed(Blueprint target) {
    Shape shape = target.shape();
    return shape.repetition() == Repetition.NONE
        || (shape.size() > 0
            && !shape.variable()
            && target.links().stream().noneMatch(link -> link.use() == Use.SIZE));
  }

  private String trigger(Blueprint target, int style) {
    String attribute = List.of("", ".id", ".output", ".input").get(style / 10 % 4);
    if (!isFixed(target) || style % 3 == 0) {
      return target.address();
    }
    boolean alike = isFixed(node) && node.shape().equals(target.shape()) && style % 3 == 1;
    return target.address() + (alike ? ownKey() : key(target, style)) + attribute;
  }

  private String ownKey() {
    return switch (node.shape().repetition()) {
      case NONE -> "";
      case COUNT -> "[count.index]";
      case FOR_EACH -> "[each.key]";
    };
  }

  private String value(Blueprint target, int style) {
    String address = target.address();
    List<String> attributes =
        switch (target.kind()) {
          case RESOURCE -> List.of(".output", ".id", ".input");
          case DATA -> List.of(".outputs.v", ".outputs.w");
          case MODULE -> List.of(".first", ".second");
          case LOCAL, OUTPUT, CHECK -> List.of("");
        };
    String attribute = attributes.get(style / 10 % attributes.size());
    Repetition repetition = target.shape().repetition();
    if (repetition == Repetition.NONE) {
      return address + attribute;
    }
    boolean counted = repetition == Repetition.COUNT;
    String computed =
        node.shape().repetition() == repetition
            ? ownKey()
            : counted ? "[var.n - 1]" : "[\"k${var.n - 1}\"]";
    String literal = address + key(target, style) + attribute;
    return switch (style % 10) {
      case 0, 1, 2 -> isFixed(target) ? literal : "try(" + literal + ", \"none\")";
      case 3, 4 ->
          isFixed(node) && isFixed(target) && node.shape().equals(target.shape())
              ? address + computed + attribute
              : "try(" + address + computed + attribute + ", \"none\")";
      case 5, 6, 7 ->
          "join(\"+\", "
              + (counted ? address : "values(" + address + ")")
              + "[*]"
              + attribute
              + ")";
      case 8 -> "join(\"+\", [for one in " + address + " : one" + attribute + "])";
      default -> "length(" + address + ")";
    };
  }
}
