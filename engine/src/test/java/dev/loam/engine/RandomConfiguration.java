package dev.loam.engine;

import dev.loam.hcl.source.SourceFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Three folders, of which each may call those after it. A block refers only to those before it, in
 * an order that edits may shuffle, which reverses dependencies.
 */
final class RandomConfiguration {
  private static final List<String> FOLDERS = List.of("", "outer/", "inner/");

  private enum Kind {
    RESOURCE,
    DATA,
    CALL
  }

  private enum Shape {
    SINGLE,
    COUNT,
    FOR_EACH,
    LIKE_PREVIOUS
  }

  private static final class Thing {
    final Kind kind;
    String name;
    final Map<Thing, Integer> links = new LinkedHashMap<>();
    final Map<Thing, Integer> anchors = new LinkedHashMap<>();
    Shape shape = Shape.SINGLE;
    int size;
    int generation;
    int note;
    boolean createsFirst;
    boolean readsInput;
    boolean waits;

    Thing(Kind kind, String name) {
      this.kind = kind;
      this.name = name;
    }

    String address() {
      return switch (kind) {
            case RESOURCE -> "cloud_thing.";
            case DATA -> "data.cloud_thing.";
            case CALL -> "module.";
          }
          + name;
    }
  }

  private final Random random;
  private final List<List<Thing>> folders =
      FOLDERS.stream().<List<Thing>>map(_ -> new ArrayList<>()).toList();
  private final Map<Integer, String> statements = new HashMap<>();
  private int names;

  RandomConfiguration(Random random) {
    this.random = random;
  }

  void edit() {
    int folder = random.nextInt(FOLDERS.size());
    List<Thing> things = folders.get(folder);
    if (random.nextInt(5) >= things.size()) {
      int kind = random.nextInt(6);
      things.add(
          random.nextInt(things.size() + 1),
          kind == 0
              ? new Thing(Kind.DATA, "d" + names++)
              : kind <= 2 && folder < 2
                  ? new Thing(Kind.CALL, (folder == 0 && kind == 1 ? "outer" : "inner") + names++)
                  : new Thing(Kind.RESOURCE, "r" + names++));
      return;
    }
    Thing thing = things.get(random.nextInt(things.size()));
    Thing other = things.get(random.nextInt(things.size()));
    switch (random.nextInt(18)) {
      case 0 -> things.remove(thing);
      case 1, 2, 3 -> {
        thing.shape = Shape.values()[random.nextInt(4)];
        thing.size = List.of(0, 1, 2, 2, 3).get(random.nextInt(5));
      }
      case 4, 5 -> thing.generation++;
      case 6 -> thing.note++;
      case 7 -> thing.createsFirst = !thing.createsFirst;
      case 8 -> Collections.swap(things, things.indexOf(thing), things.indexOf(other));
      case 9, 10 -> thing.readsInput = !thing.readsInput;
      case 11 -> thing.waits = !thing.waits;
      case 12, 13, 14 -> toggle(thing.links, other);
      default -> toggle(thing.anchors, other);
    }
  }

  private void toggle(Map<Thing, Integer> styles, Thing member) {
    if (styles.remove(member) == null) {
      styles.put(member, random.nextInt(4));
    }
  }

  /** Renames a resource or a call, with a moved block. Says whether there was one. */
  boolean move() {
    int folder = random.nextInt(FOLDERS.size());
    List<Thing> movable =
        folders.get(folder).stream().filter(thing -> thing.kind != Kind.DATA).toList();
    if (movable.isEmpty()) {
      return false;
    }
    Thing thing = movable.get(random.nextInt(movable.size()));
    String from = thing.address();
    thing.name = thing.name.replaceAll("\\d+", "") + names++;
    statements.put(folder, "moved {\n from = %s\n to = %s\n}\n".formatted(from, thing.address()));
    return true;
  }

  /** Adds a resource to the root, with an import block, and gives its address. */
  String adopt(String id) {
    Thing thing = new Thing(Kind.RESOURCE, "r" + names++);
    folders.getFirst().addFirst(thing);
    statements.put(0, "import {\n id = \"%s\"\n to = %s\n}\n".formatted(id, thing.address()));
    return thing.address();
  }

  /** Takes out the moved and import blocks. */
  void tidy() {
    statements.clear();
  }

  List<SourceFile> files() {
    return IntStream.range(0, FOLDERS.size())
        .mapToObj(folder -> new SourceFile(FOLDERS.get(folder) + "main.tf", text(folder)))
        .toList();
  }

  private String text(int folder) {
    List<Thing> things = folders.get(folder);
    return """
    variable "path" { default = "" }
    variable "given" { default = [] }
    output "ids" { value = flatten([%s]) }
    """
            .formatted(things.isEmpty() ? "" : all(things, things.getLast()))
        + statements.getOrDefault(folder, "")
        + things.stream().map(thing -> block(things, thing, folder)).collect(Collectors.joining());
  }

  private static String block(List<Thing> things, Thing thing, int folder) {
    Thing previous = previous(things, thing);
    Shape shape = shape(things, thing);
    boolean follows = thing.shape == Shape.LIKE_PREVIOUS && previous != null;
    String head =
        switch (shape) {
              case COUNT ->
                  "count = " + (follows ? "length(" + previous.address() + ")" : thing.size);
              case FOR_EACH ->
                  "for_each = "
                      + (follows
                          ? previous.address()
                          : "toset([for i in range(%d) : \"k${i}\"])".formatted(thing.size));
              default -> "";
            }
            + (thing.waits && previous != null
                ? "\n  depends_on = [" + previous.address() + "]"
                : "");
    String key =
        shape == Shape.COUNT ? "${count.index}" : shape == Shape.FOR_EACH ? "${each.key}" : "";
    String label = "\"${var.path}/%s[%s]\"".formatted(thing.name, key);
    String anchors = ids(things, thing, thing.anchors, thing.readsInput ? "var.given" : "[]");
    if (thing.kind == Kind.CALL) {
      return """
      module "%s" {
        %s
        source = "%s%s"
        path   = %s
        given  = %s
      }
      """
          .formatted(
              thing.name,
              head,
              folder == 0 ? "./" : "../",
              thing.name.replaceAll("\\d+", ""),
              label,
              anchors);
    }
    return """
    %s "cloud_thing" "%s" {
      %s
      label      = %s
      links      = %s
      anchors    = %s
      generation = %d
      note       = %d
      %s
    }
    """
        .formatted(
            thing.kind == Kind.DATA ? "data" : "resource",
            thing.name,
            head,
            label,
            ids(
                things,
                thing,
                thing.links,
                follows && shape == Shape.FOR_EACH ? "each.value" + attribute(previous) : "[]"),
            anchors,
            thing.generation,
            thing.note,
            thing.kind == Kind.DATA
                ? ""
                : "lifecycle { create_before_destroy = " + thing.createsFirst + " }");
  }

  private static Thing previous(List<Thing> things, Thing thing) {
    int position = things.indexOf(thing);
    return position == 0 ? null : things.get(position - 1);
  }

  private static Shape shape(List<Thing> things, Thing thing) {
    if (thing.shape != Shape.LIKE_PREVIOUS) {
      return thing.shape;
    }
    return previous(things, thing) instanceof Thing previous
        ? shape(things, previous)
        : Shape.SINGLE;
  }

  private static String ids(
      List<Thing> things, Thing thing, Map<Thing, Integer> styles, String more) {
    return things.subList(0, things.indexOf(thing)).stream()
        .filter(styles::containsKey)
        .map(target -> reference(things, thing, target, styles.get(target)) + ", ")
        .collect(Collectors.joining("", "flatten([", more + "])"));
  }

  private static String reference(List<Thing> things, Thing thing, Thing target, int style) {
    Shape shape = shape(things, target);
    if (shape == Shape.SINGLE || style == 0) {
      return all(things, target);
    }
    boolean own = style > 1 && shape(things, thing) == shape;
    String key =
        shape == Shape.COUNT
            ? (own ? "count.index" : style == 1 ? "0" : "2 - 1")
            : (own ? "each.key" : style == 1 ? "\"k0\"" : "\"k${1}\"");
    return "try(%s[%s]%s, [])".formatted(target.address(), key, attribute(target));
  }

  private static String all(List<Thing> things, Thing target) {
    return (shape(things, target) == Shape.FOR_EACH
            ? "values(" + target.address() + ")"
            : target.address())
        + "[*]"
        + attribute(target);
  }

  private static String attribute(Thing target) {
    return switch (target.kind) {
      case RESOURCE -> ".id";
      case DATA -> ".anchors";
      case CALL -> ".ids";
    };
  }
}
