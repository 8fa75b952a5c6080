package dev.loam.views.text;

import static java.util.Objects.requireNonNull;

import dev.loam.model.address.ResourceName;
import dev.loam.model.plan.Invocation;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.Schemas;
import dev.loam.values.Value;
import dev.loam.views.diff.Difference;
import dev.loam.views.terminal.Ansi;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.terminal.Text;
import java.util.List;

/** Planned actions, laid out as in Terraform's plans. */
public final class ActionText {
  private ActionText() {}

  /** For a page, which also hides unmarked copies of secrets. */
  public static String plain(Invocation invocation, Schemas schemas, Secrets secrets) {
    return block(
            invocation, secrets.markCopies(invocation.config()), schemas, false, new Text(false))
        .toString()
        .stripIndent();
  }

  /** Those that one change triggers, which follow its diff. */
  static void triggered(Terminal terminal, List<Invocation> invocations, Schemas schemas) {
    if (invocations.isEmpty()) {
      return;
    }
    for (boolean before : List.of(true, false)) {
      List<Invocation> part =
          invocations.stream()
              .filter(each -> requireNonNull(each.trigger()).moment().isBefore() == before)
              .toList();
      if (!part.isEmpty()) {
        Text text =
            terminal
                .text()
                .styled(
                    "\n    "
                        + Ansi.BOLD
                        + "# Actions to be invoked "
                        + (before ? "before" : "after")
                        + " this change in order:"
                        + Ansi.RESET
                        + "\n");
        part.forEach(each ->
            block(each, each.config(), schemas, terminal.preferences().showSensitive(), text));
        terminal.print(text.line(""));
      }
    }
  }

  /** Those of {@code -invoke}, which follow the summary. */
  static void requested(Terminal terminal, List<Invocation> invocations, Schemas schemas) {
    if (invocations.isEmpty()) {
      return;
    }
    Text text = terminal.text().styled("\nTerraform will invoke the following action(s):\n\n");
    for (Invocation each : invocations) {
      text.styled(Ansi.BOLD + "  # ")
          .add(each.action().toString())
          .styled(Ansi.RESET + " will be invoked\n");
      block(each, each.config(), schemas, terminal.preferences().showSensitive(), text).line("");
    }
    terminal.print(text);
  }

  private static Text block(
      Invocation invocation, Value config, Schemas schemas, boolean showSensitive, Text text) {
    ResourceName name = invocation.action().name();
    text.line("    " + Headings.blockHeader(name) + "{");
    Text arguments = new Text(false);
    Difference.ofObject(
            Value.nullOf(config.type()),
            config,
            schemas.resource(invocation.provider().source(), name).object(),
            List.of())
        .writeValue(arguments, showSensitive);
    ("config " + arguments)
        .lines()
        .forEach(line -> text.line(line.isEmpty() ? "" : "        " + line));
    return text.line("    }");
  }
}
