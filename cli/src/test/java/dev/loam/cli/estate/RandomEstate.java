package dev.loam.cli.estate;

import dev.loam.cli.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A random estate, written both as roots and as the modules of one configuration. */
final class RandomEstate {
  /**
   * A resource. It uses others of its root directly, and those of other roots through their
   * outputs.
   */
  static final class Thing {
    final String root;
    final String name;
    final List<Thing> uses = new ArrayList<>();
    String attribute = "id";
    boolean replaces;
    boolean createsFirst;
    boolean present = true;
    int word;

    Thing(String root, String name) {
      this.root = root;
      this.name = name;
    }

    String label() {
      return root + " terraform_data." + name;
    }

    Stream<Thing> upstream() {
      return uses.stream().flatMap(other -> Stream.concat(Stream.of(other), other.upstream()));
    }
  }

  final List<Thing> things = new ArrayList<>();
  final List<String> roots = new ArrayList<>();
  private final Set<String> takingVariables = new HashSet<>();
  private final Random random;

  RandomEstate(Random random) {
    this.random = random;
    IntStream.range(0, 5).forEach(number -> roots.add("r" + number));
    Collections.shuffle(roots, random);
    for (String root : roots) {
      if (random.nextInt(3) == 0) {
        takingVariables.add(root);
      }
      for (int number = 0; number < 3; number++) {
        Thing thing = new Thing(root, "t" + number);
        for (int count = things.isEmpty() ? 0 : random.nextInt(3); count > 0; count--) {
          thing.uses.add(things.get(random.nextInt(things.size())));
        }
        thing.attribute = List.of("id", "id", "output", "input").get(random.nextInt(4));
        thing.replaces = random.nextBoolean();
        thing.createsFirst = random.nextInt(8) == 0;
        things.add(thing);
      }
    }
  }

  /** Changes some words, and takes one resource away with all that uses it. */
  void edit() {
    things.forEach(thing -> {
      thing.word += random.nextInt(4) == 0 ? 1 : 0;
      thing.present = true;
    });
    Thing going = things.get(random.nextInt(things.size()));
    things.stream()
        .filter(thing -> thing == going || thing.upstream().anyMatch(going::equals))
        .forEach(thing -> thing.present = false);
  }

  void write(Sandbox split, Sandbox whole) throws IOException {
    StringBuilder manifest = new StringBuilder();
    StringBuilder calls = new StringBuilder();
    for (String root : roots) {
      List<Thing> read =
          of(root)
              .flatMap(thing -> thing.uses.stream())
              .filter(other -> !other.root.equals(root))
              .distinct()
              .toList();
      String variables =
          each(read, other -> "variable \"%s_%s\" {}\n".formatted(other.root, other.name));
      String module = variables + body(root, other -> "var." + other.root + "_" + other.name);
      whole.write(root + "/main.tf", module);
      calls.append(
          "module \"%s\" {\nsource = \"./%s\"\n%s}\n"
              .formatted(
                  root,
                  root,
                  each(
                      read,
                      other ->
                          "%s_%s = module.%s.%s\n"
                              .formatted(other.root, other.name, other.root, other.name))));
      if (takingVariables.contains(root)) {
        split.write(root + "/main.tf", module);
        manifest.append(
            "root \"%s\" {\nvariables = {\n%s}\n}\n"
                .formatted(
                    root,
                    each(
                        read,
                        other ->
                            "%s_%s = root.%s.outputs.%s\n"
                                .formatted(other.root, other.name, other.root, other.name))));
      } else {
        split.write(
            root + "/main.tf",
            read.stream()
                    .map(other ->
                        "data \"terraform_remote_state\" \"%s\" {\nbackend = \"local\"\nconfig = { path = \"../%s/terraform.tfstate\" }\n}\n"
                            .formatted(other.root, other.root))
                    .distinct()
                    .collect(Collectors.joining())
                + body(
                    root,
                    other ->
                        "data.terraform_remote_state." + other.root + ".outputs." + other.name));
        manifest.append("root \"%s\" {}\n".formatted(root));
      }
    }
    split.write("loam.hcl", manifest.toString());
    whole.write("main.tf", calls.toString());
  }

  @Override
  public String toString() {
    return "variables in "
        + takingVariables
        + each(
            things,
            thing ->
                "\n"
                    + thing.label()
                    + " uses "
                    + thing.uses.stream().map(Thing::label).toList()
                    + (thing.createsFirst ? ", created first" : "")
                    + (thing.present ? "" : ", absent"));
  }

  boolean runsAlone(String root) {
    return !takingVariables.contains(root);
  }

  /**
   * Whether every link on the way from one to the other leaves a trace in a state, as variables do
   * not.
   */
  boolean isRemembered(Thing user, Thing used) {
    return user.uses.stream()
        .anyMatch(next ->
            (next.root.equals(user.root) || runsAlone(user.root))
                && (next == used || isRemembered(next, used)));
  }

  private Stream<Thing> of(String root) {
    return things.stream().filter(thing -> thing.present && thing.root.equals(root));
  }

  private String body(String root, java.util.function.Function<Thing, String> foreign) {
    return each(
        of(root).toList(),
        thing -> {
          String value =
              "\"%s-%d%s\""
                  .formatted(
                      thing.name,
                      thing.word,
                      each(
                          thing.uses,
                          other ->
                              "/${"
                                  + (other.root.equals(root)
                                      ? "terraform_data." + other.name + "." + other.attribute
                                      : foreign.apply(other))
                                  + "}"));
          return """
          resource "terraform_data" "%s" {
            input = %s
            triggers_replace = %s
            lifecycle { create_before_destroy = %s }
            provisioner "local-exec" { command = "sleep $${PAUSE:-0}" }
          }
          output "%s" { value = terraform_data.%s.%s }
          """
              .formatted(
                  thing.name,
                  value,
                  thing.replaces ? value : "null",
                  thing.createsFirst,
                  thing.name,
                  thing.name,
                  thing.attribute);
        });
  }

  private static String each(List<Thing> things, java.util.function.Function<Thing, String> text) {
    return things.stream().map(text).collect(Collectors.joining());
  }
}
