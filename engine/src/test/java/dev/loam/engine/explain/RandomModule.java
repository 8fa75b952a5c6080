package dev.loam.engine.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes a module of random blocks, one argument to a line. Every literal that may be edited is a
 * word like {@code lit7x}.
 */
final class RandomModule {
  static final String VARIABLES =
      """
      variable "plain" {}
      variable "other" {}
      variable "flag" { type = bool }
      variable "size" { type = number }
      variable "table" { type = map(string) }
      variable "names" { type = list(string) }
      variable "shape" { type = object({ left = string, right = optional(string, "right") }) }
      """;

  private final Random random;
  private final boolean root;
  private final StringBuilder text = new StringBuilder(VARIABLES);

  /** Expressions that give strings. */
  private final List<String> atoms =
      new ArrayList<>(
          List.of(
              "var.plain",
              "var.other",
              "var.shape.left",
              "var.shape[\"right\"]",
              "var.names[0]",
              "var.table.a"));

  private int literals;

  private RandomModule(Random random, boolean root) {
    this.random = random;
    this.root = root;
  }

  static String write(Random random, boolean root) {
    RandomModule module = new RandomModule(random, root);
    for (int i = 0, blocks = root ? 7 + random.nextInt(8) : 2 + random.nextInt(3);
        i < blocks;
        i++) {
      module.block("b" + i);
    }
    module.resource("last");
    return module.text
        + "output \"first\" { value = "
        + module.exposed()
        + " }\noutput \"second\" { value = "
        + module.exposed()
        + " }\n";
  }

  private String exposed() {
    return root ? "\"\"" : expression(2);
  }

  private void block(String name) {
    switch (random.nextInt(root ? 10 : 6)) {
      case 0 -> {
        text.append("locals {\n %s = %s\n}\n".formatted(name, expression(2)));
        atoms.add("local." + name);
      }
      case 1 -> {
        text.append(
            "locals {\n %s = {\n one = %s\n two = [%s, %s]\n }\n}\n"
                .formatted(name, expression(1), expression(1), expression(1)));
        atoms.addAll(List.of("local." + name + ".one", "local." + name + ".two[1]"));
      }
      case 2 -> {
        text.append("variable \"%s\" { default = %s }\n".formatted(name, literal()));
        atoms.add("var." + name);
      }
      case 6 -> {
        text.append(
            "data \"shop_box\" \"%s\" {\n name = \"%s-${%s}\"\n}\n"
                .formatted(name, name, expression(0)));
        atoms.add("data.shop_box." + name + ".found");
      }
      case 7, 8 -> call(name);
      default -> resource(name);
    }
  }

  private void call(String name) {
    boolean repeated = random.nextInt(3) == 0;
    text.append(
        """
        module "%s" {
          source = "./child"
          %s
          plain = %s
          other = %s
          label = "%s.%s."
          flag = %s
          size = %s
          table = %s
          names = %s
          shape = { left = %s }
        }
        """
            .formatted(
                name,
                repeated ? "for_each = var.table" : "",
                repeated ? "each.value" : expression(1),
                expression(1),
                name,
                repeated ? "${each.key}" : "",
                pick("var.flag", "!var.flag", "true"),
                pick("var.size", "1"),
                pick("var.table", "{ a = " + expression(0) + " }"),
                pick("var.names", "[" + literal() + "]"),
                expression(1)));
    atoms.add("module." + name + (repeated ? "[\"a\"]" : "") + ".first");
    atoms.add(
        repeated
            ? "join(\"\", [for one in module." + name + " : one.second])"
            : "module." + name + ".second");
  }

  private void resource(String name) {
    int shape = random.nextInt(5);
    String own = "shop_box." + name;
    String repetition =
        switch (shape) {
          case 0 -> "count = var.size";
          case 1 ->
              "for_each = "
                  + pick(
                      "var.table",
                      "{ for key, value in var.table : key => upper(value) if key != \"\" }",
                      "merge({ z = " + literal() + " }, var.table)");
          case 2 -> "count = var.flag ? 2 : 1";
          default -> "";
        };
    text.append(
        "resource \"shop_box\" \"%s\" {\n %s\n name = \"%s%s.%s\"\n size = %s\n note = %s\n tags = {\n one = %s\n two = %s\n }\n%s}\n"
            .formatted(
                name,
                repetition,
                root ? "" : "${var.label}",
                name,
                shape == 1 ? "${each.key}" : repetition.isEmpty() ? "" : "${count.index}",
                expression(1),
                shape == 1 ? "\"${each.value}${" + expression(1) + "}\"" : expression(2),
                expression(0),
                expression(1),
                root && random.nextInt(3) == 0
                    ? " password = " + pick("var.secret", "\"${var.secret}!\"") + "\n"
                    : ""));
    String attribute = pick("id", "note", "size", "tags.one", "id");
    atoms.add(own + (shape == 1 ? "[\"a\"]" : repetition.isEmpty() ? "" : "[0]") + "." + attribute);
    atoms.add(
        repetition.isEmpty()
            ? own + ".note"
            : shape == 1
                ? "join(\"\", [for one in " + own + " : one.note])"
                : "join(\"\", " + own + "[*]." + attribute + ")");
  }

  private String literal() {
    return "\"" + (root ? "lit" : "sub") + literals++ + "x\"";
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String expression(int depth) {
    if (depth == 0) {
      return switch (random.nextInt(10)) {
        case 0, 1 -> literal();
        case 2 ->
            pick(
                "file(\"notes.txt\")",
                "yamldecode(file(\"settings.yaml\")).zone",
                "filemd5(\"notes.txt\")");
        // Later ones are likelier, so that chains grow long.
        default -> atoms.get(random.ints(2, 0, atoms.size()).max().orElseThrow());
      };
    }
    String first = expression(depth - 1);
    String second = expression(depth - 1);
    return switch (random.nextInt(12)) {
      case 0, 1 -> "\"${%s}/${%s}\"".formatted(first, second);
      case 2 ->
          "(%s ? %s : %s)"
              .formatted(pick("var.flag", "true", "false", "var.size > 2"), first, second);
      case 3 ->
          "lookup(merge(var.table, { k = %s }), %s, %s)"
              .formatted(first, pick("\"k\"", "\"a\"", "\"c\""), second);
      case 4 -> "try(var.table.c, %s)".formatted(first);
      case 5 -> "join(\"+\", [for name in var.names : \"${name}${%s}\"])".formatted(first);
      case 6 -> "templatefile(\"page.tftpl\", { a = %s, b = %s })".formatted(first, second);
      case 7 -> "sha1(%s)".formatted(first);
      case 8 -> "{ p = %s, q = %s }[var.flag ? \"p\" : \"q\"]".formatted(first, second);
      case 9 -> "coalesce(%s, %s)".formatted(first, second);
      default -> first;
    };
  }
}
