package dev.loam.views.diff;

import static dev.loam.views.terminal.Ansi.RESET;
import static dev.loam.views.terminal.Ansi.YELLOW;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.parser.Hcl;
import dev.loam.values.NameMap;
import dev.loam.values.Quoting;
import dev.loam.views.terminal.Text;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Writes a diff, from the middle of its first line to the middle of its last. */
final class DiffWriter {
  private DiffWriter() {}

  static void write(Diff diff, DiffLayout layout) {
    Text text = layout.text();
    switch (diff) {
      case Diff.Scalar scalar -> ScalarWriter.write(scalar, layout);
      case Diff.Items items -> items(items, layout);
      case Diff.Entries entries -> entries(entries, layout);
      case Diff.Body body -> body(body, layout);
      case Diff.Retyped(Diff before, Diff after) -> {
        write(before, layout.withNullSuffix(false));
        text.styled(DiffLayout.ARROW);
        write(after, layout.withNullSuffix(false));
      }
      case Diff.Unknown unknown -> {
        if (unknown.before() != null) {
          write(unknown.before(), layout.withNullSuffix(false).with(DiffLayout.Forcing.NEVER));
          text.styled(" -> ");
        }
        text.styled("(known after apply)");
        layout.noteReplacement(diff.replaces());
      }
      case Diff.Sensitive sensitive when layout.revealing() -> write(sensitive.hidden(), layout);
      case Diff.Sensitive sensitive when sensitive.block() -> {
        open("{", diff.replaces(), layout);
        layout
            .start(PartChange.NONE)
            .styled("  # At least one attribute in this block is (or was) sensitive,\n");
        layout.start(PartChange.NONE).styled("  # so its contents will not be displayed.\n");
        layout.start(PartChange.NONE).styled("}");
      }
      case Diff.Sensitive _ -> word("(sensitive value)", diff, diff.replaces(), layout);
      case Diff.WriteOnly attribute ->
          word(
              attribute.sensitive()
                  ? "(sensitive, write-only attribute)"
                  : "(write-only attribute)",
              diff,
              diff.replaces(),
              layout);
    }
  }

  /** Writes a whole line that starts with {@code label}, after any warning about the value. */
  static void line(String label, Diff diff, String end, DiffLayout layout) {
    if (diff instanceof Diff.Sensitive sensitive
        && sensitive.before() != sensitive.after()
        && diff.change() != PartChange.ADD
        && diff.change() != PartChange.REMOVE) {
      Text text =
          layout
              .text()
              .spaces(4 * layout.depth())
              .styled(
                  "  # "
                      + YELLOW
                      + "Warning"
                      + RESET
                      + ": this "
                      + (sensitive.block() ? "block" : "attribute value"));
      text.styled(
              sensitive.after()
                  ? " will be marked as sensitive and will not\n"
                  : " will no longer be marked as sensitive\n")
          .spaces(4 * layout.depth());
      text.styled(
          (sensitive.after() ? "  # display in UI output after" : "  # after")
              + " applying this change."
              + RESET);
      text.styled(
          sensitive.sameValue() && !sensitive.block() ? " The value is unchanged.\n" : "\n");
    }
    layout.start(diff.change()).add(label);
    write(diff, layout);
    layout.text().styled(end);
  }

  /** {@code name = }, with the name padded to the width. */
  static String label(String name, int width) {
    return name + " ".repeat(Math.max(0, width - name.codePointCount(0, name.length()))) + " = ";
  }

  /** Terraform measures names in bytes and pads them in characters. */
  static int width(Collection<String> names) {
    int widest = 0;
    for (String name : names) {
      widest = Math.max(widest, name.getBytes(UTF_8).length);
    }
    return widest;
  }

  /** Bare if it is an identifier, and otherwise quoted. */
  private static String name(String name) {
    return Hcl.isIdentifier(name) ? name : Quoting.DISPLAY.quote(name);
  }

  private static void word(String word, Diff diff, boolean replaces, DiffLayout layout) {
    layout.text().styled(word);
    layout.endRemoved(diff);
    layout.noteReplacement(replaces);
  }

  private static void open(String bracket, boolean replaces, DiffLayout layout) {
    layout.text().styled(bracket);
    layout.noteReplacement(replaces);
    layout.text().styled("\n");
  }

  private static void close(String bracket, Diff diff, DiffLayout layout) {
    layout.start(PartChange.NONE).styled(bracket);
    layout.endRemoved(diff);
  }

  private static void items(Diff.Items items, DiffLayout layout) {
    boolean membersReplace = items.replaces() && items.set() && items.nested();
    if (items.elements().isEmpty()) {
      word("[]", items, items.replaces() && !membersReplace, layout);
      return;
    }
    boolean withContext = !items.set() && !items.nested();
    open("[", items.replaces() && !membersReplace, layout);
    DiffLayout inside = layout.inside().withNullSuffix(false).forcingIf(membersReplace);
    List<Diff> elements = items.elements();
    int hidden = 0;
    for (int i = 0; i < elements.size(); i++) {
      Diff element = elements.get(i);
      if (inside.hides(element)
          && !(withContext && (changes(elements, i - 1) || changes(elements, i + 1)))) {
        hidden++;
        continue;
      }
      if (withContext) {
        inside.hidden(hidden, "element");
        hidden = 0;
      }
      line(
          "",
          element,
          ",\n",
          element.change() == PartChange.NONE ? inside.showingEverything() : inside);
    }
    inside.hidden(hidden, "element");
    close("]", items, layout);
  }

  private static boolean changes(List<Diff> elements, int index) {
    return index >= 0 && index < elements.size() && elements.get(index).change() != PartChange.NONE;
  }

  private static void entries(Diff.Entries entries, DiffLayout layout) {
    if (entries.members().isEmpty()) {
      word("{}", entries, entries.replaces(), layout);
      return;
    }
    boolean membersReplace = entries.replaces() && entries.map() && entries.nested();
    open("{", entries.replaces() && !membersReplace, layout);
    if (entries.map()) {
      DiffLayout inside =
          layout
              .inside()
              .withNullSuffix(!entries.nested() && entries.change() != PartChange.REMOVE)
              .forcingIf(membersReplace);
      List<String> keys = entries.members().keySet().stream().map(Quoting.DISPLAY::quote).toList();
      int width = entries.nested() ? 0 : width(keys);
      int hidden = 0;
      for (int i = 0; i < keys.size(); i++) {
        Diff member = entries.members().valueAt(i);
        if (inside.hides(member)) {
          hidden++;
        } else {
          line(
              label(keys.get(i), width),
              member,
              member instanceof Diff.Entries object && !object.map() ? ",\n" : "\n",
              inside);
        }
      }
      inside.hidden(hidden, "element");
    } else {
      attributes(entries.members(), layout.inside().withNullSuffix(entries.nested()));
    }
    close("}", entries, layout);
  }

  private static void attributes(NameMap<Diff> attributes, DiffLayout inside) {
    List<String> names = attributes.mapValues((name, _) -> name(name)).values();
    int width = width(names);
    int hidden = 0;
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      // These tell the reader which object this is, so they are shown even when unchanged.
      DiffLayout own =
          name.equals("id") || name.equals("name") || name.equals("tags")
              ? inside.showingEverything()
              : inside;
      if (own.hides(attributes.valueAt(i))) {
        hidden++;
      } else {
        line(label(name, width), attributes.valueAt(i), "\n", own);
      }
    }
    inside.hidden(hidden, "attribute");
  }

  private static void body(Diff.Body body, DiffLayout layout) {
    if (body.attributes().isEmpty() && body.blocks().isEmpty()) {
      layout.text().styled("{}");
      layout.noteReplacement(body.replaces());
      return;
    }
    open("{", body.replaces(), layout);
    DiffLayout inside = layout.inside().withNullSuffix(layout.nullSuffix());
    attributes(body.attributes(), inside);
    int hidden = 0;
    for (Map.Entry<String, Diff.Blocks> type : body.blocks().entrySet()) {
      Diff.Blocks blocks = type.getValue();
      boolean separate = !body.attributes().isEmpty();
      int unlabelled = blocks.each().size() - blocks.labels().size();
      for (int i = 0; i < blocks.each().size(); i++) {
        Diff block = blocks.each().get(i);
        if (inside.hides(block)) {
          hidden++;
          continue;
        }
        if (separate) {
          layout.text().styled("\n");
        }
        separate = false;
        String label =
            i < unlabelled
                ? " "
                : " " + Quoting.DISPLAY.quote(blocks.labels().get(i - unlabelled)) + " ";
        line(name(type.getKey()) + label, block, "\n", inside.forcingIf(blocks.replaces()));
      }
    }
    if (hidden > 0) {
      layout.text().styled("\n");
    }
    inside.hidden(hidden, "block");
    layout.start(PartChange.NONE).styled("}");
  }
}
