package dev.loam.differential.history;

import java.util.List;
import java.util.stream.Collectors;

/** A piece of configuration, with just enough structure to be taken apart. */
public sealed interface Item {
  /** What tells it from its siblings, and finds it again in another step. */
  String label();

  String text();

  record Block(String label, List<Item> items) implements Item {
    public static Block of(String label, Item... items) {
      return new Block(label, List.of(items));
    }

    @Override
    public String text() {
      String body = items.stream().map(Item::text).collect(Collectors.joining());
      return items.isEmpty() ? label + " {}\n" : label + " {\n" + body.indent(2) + "}\n";
    }
  }

  /** The terms, with commas between them, take the place of {@code %s} in the form. */
  record Argument(String label, String form, List<String> terms) implements Item {
    public static Argument of(String label, String value) {
      return new Argument(label, value, List.of());
    }

    public String value() {
      return form.replace("%s", String.join(", ", terms));
    }

    @Override
    public String text() {
      return label + " = " + value() + "\n";
    }
  }
}
