package dev.loam.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Resources that refer only to those before them in an order that edits may shuffle, which reverses
 * dependencies.
 */
final class RandomConfiguration {
  private static final class Thing {
    final String name;
    final Set<Thing> links = new LinkedHashSet<>();
    final Set<Thing> anchors = new LinkedHashSet<>();
    int count = -1;
    int generation;
    int note;
    boolean createsFirst;

    Thing(String name) {
      this.name = name;
    }
  }

  private final Random random;
  private final List<Thing> things = new ArrayList<>();

  RandomConfiguration(Random random) {
    this.random = random;
  }

  void edit() {
    String name = "r" + random.nextInt(7);
    Thing thing = things.stream().filter(each -> each.name.equals(name)).findAny().orElse(null);
    if (thing == null) {
      things.add(random.nextInt(things.size() + 1), new Thing(name));
      return;
    }
    Thing other = things.get(random.nextInt(things.size()));
    switch (random.nextInt(12)) {
      case 0 -> things.remove(thing);
      case 1 -> thing.count = random.nextInt(4) - 1;
      case 2, 3 -> thing.generation++;
      case 4 -> thing.note++;
      case 5 -> thing.createsFirst = !thing.createsFirst;
      case 6 -> Collections.swap(things, things.indexOf(thing), things.indexOf(other));
      case 7, 8 -> toggle(thing.links, other);
      default -> toggle(thing.anchors, other);
    }
  }

  private static void toggle(Set<Thing> set, Thing member) {
    if (!set.remove(member)) {
      set.add(member);
    }
  }

  private String ids(Thing thing, Set<Thing> targets) {
    return things.subList(0, things.indexOf(thing)).stream()
        .filter(targets::contains)
        .map(target -> "cloud_thing." + target.name + "[*].id")
        .collect(Collectors.joining(", ", "flatten([", "])"));
  }

  String text() {
    return things.stream()
        .map(thing ->
            """
            resource "cloud_thing" "%s" {
              %s
              links      = %s
              anchors    = %s
              generation = %d
              note       = %d
              lifecycle { create_before_destroy = %b }
            }
            """
                .formatted(
                    thing.name,
                    thing.count < 0 ? "" : "count = " + thing.count,
                    ids(thing, thing.links),
                    ids(thing, thing.anchors),
                    thing.generation,
                    thing.note,
                    thing.createsFirst))
        .collect(Collectors.joining());
  }
}
