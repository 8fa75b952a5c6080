package dev.loam.differential.generate;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What a block is meant to be. Its text follows from this and from the blocks that it refers to.
 *
 * @param source the folder that a module call names
 * @param traits each with a number from 0 to 99 that picks its variant
 */
record Blueprint(
    Kind kind,
    String name,
    String source,
    Shape shape,
    Map<Trait, Integer> traits,
    List<Link> links) {
  enum Kind {
    RESOURCE,
    DATA,
    MODULE,
    LOCAL,
    OUTPUT,
    CHECK
  }

  enum Trait {
    VALUE,
    TRIGGER,
    VARIABLE,
    CREATE_BEFORE_DESTROY,
    IGNORE_CHANGES,
    PREVENT_DESTROY,
    PROVISIONER,
    POSTCONDITION,
    SENSITIVE,
    UNREADABLE
  }

  enum Use {
    VALUE,
    TRIGGER,
    DEPENDS_ON,
    REPLACE_TRIGGERED_BY,
    PRECONDITION,
    SIZE
  }

  /** The style, from 0 to 999, picks the attribute and the way of indexing. */
  record Link(Use use, String target, int style) {}

  enum Repetition {
    NONE,
    COUNT,
    FOR_EACH
  }

  /** With {@code variable}, the size is {@code var.n}, which differs between module instances. */
  record Shape(Repetition repetition, int size, boolean variable) {
    static final Shape SINGLE = new Shape(Repetition.NONE, 1, false);

    /** A key as it is written in an address. */
    String key(int position) {
      return switch (repetition) {
        case NONE -> "";
        case COUNT -> "[" + position + "]";
        case FOR_EACH -> "[\"k" + position + "\"]";
      };
    }

    List<String> keys() {
      return IntStream.range(0, size).mapToObj(this::key).toList();
    }
  }

  String address() {
    return switch (kind) {
          case RESOURCE -> "terraform_data.";
          case DATA -> "data.terraform_remote_state.";
          case MODULE -> "module.";
          case LOCAL -> "local.";
          case OUTPUT -> "output.";
          case CHECK -> "check.";
        }
        + name;
  }

  boolean repeatable() {
    return kind == Kind.RESOURCE || kind == Kind.DATA || kind == Kind.MODULE;
  }

  Blueprint named(String other) {
    return new Blueprint(kind, other, source, shape, traits, links);
  }

  Blueprint shaped(Shape other) {
    return new Blueprint(kind, name, source, other, traits, links);
  }

  Blueprint linked(List<Link> others) {
    return new Blueprint(kind, name, source, shape, traits, others);
  }

  Blueprint with(Trait trait, int variant) {
    Map<Trait, Integer> more = new EnumMap<>(traits);
    more.put(trait, variant);
    return new Blueprint(kind, name, source, shape, more, links);
  }

  Blueprint without(Trait trait) {
    Map<Trait, Integer> fewer = new EnumMap<>(traits);
    fewer.remove(trait);
    return new Blueprint(kind, name, source, shape, fewer, links);
  }
}
