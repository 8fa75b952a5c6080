package dev.loam.views.text;

import static dev.loam.views.terminal.Ansi.BOLD;
import static dev.loam.views.terminal.Ansi.CYAN;
import static dev.loam.views.terminal.Ansi.GREEN;
import static dev.loam.views.terminal.Ansi.RED;
import static dev.loam.views.terminal.Ansi.RESET;
import static dev.loam.views.terminal.Ansi.YELLOW;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ResourceName;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Importing;
import dev.loam.model.plan.ResourceChange;
import dev.loam.values.Quoting;
import dev.loam.values.codec.Json;
import dev.loam.views.terminal.Text;
import dev.loam.views.value.PlainJson;
import org.jspecify.annotations.Nullable;

/**
 * The comment lines above an object's diff. Other tools parse them, so they are Terraform's to the
 * letter.
 */
final class Headings {
  private static final String ALARM = BOLD + RED;
  private static final String LEFT_OVER =
      "left over from a partially-failed replacement of this instance";

  private Headings() {}

  static void write(ResourceChange change, boolean drift, Text text) {
    Action action = change.action();
    Importing importing = change.importing();
    boolean onlyMoved = action == Action.NO_OP && change.moved();
    String margin = action == Action.FORGET ? " # " : "  # ";
    text.styled(BOLD + margin)
        .add((onlyMoved ? change.previousAddress() : change.address()).toString())
        .styled(RESET + " ");
    if (onlyMoved) {
      text.styled("has moved to " + BOLD).add(change.address().toString()).styled(RESET);
    } else {
      text.styled(outcome(change, drift));
    }
    text.styled("\n");
    String reason = action == Action.FORGET ? forgetting(change) : reason(change);
    if (reason != null) {
      text.line(margin + "(" + reason + ")");
    }
    if (action == Action.DELETE && !change.address().isCurrent()) {
      text.line(margin + "(" + LEFT_OVER + ")");
    }
    if (change.moved() && !onlyMoved) {
      text.styled("  # " + RESET).line("(moved from " + change.previousAddress() + ")");
    }
    if (importing != null && (action != Action.NO_OP || onlyMoved)) {
      text.styled("  # " + RESET)
          .line(
              importing.id() == null
                  ? "(will be imported first)"
                  : "(imported from \"" + importing.id() + "\")");
    } else if (importing != null && importing.generatedConfig() != null) {
      text.styled("  #" + RESET + " (config will be generated)\n");
    }
    if (importing != null && action.isReplace()) {
      text.styled(
          "  # "
              + RESET
              + YELLOW
              + "Warning: this will destroy the imported resource"
              + RESET
              + "\n");
    }
    text.styled(RESET);
  }

  /** The three columns that stand before an object, and in the legend. */
  static String symbol(Action action) {
    return switch (action) {
      case NO_OP -> "   ";
      case CREATE -> "  " + GREEN + "+" + RESET;
      case READ -> " " + CYAN + "<=" + RESET;
      case UPDATE -> "  " + YELLOW + "~" + RESET;
      case DELETE -> "  " + RED + "-" + RESET;
      case DELETE_THEN_CREATE -> RED + "-" + RESET + "/" + GREEN + "+" + RESET;
      case CREATE_THEN_DELETE -> GREEN + "+" + RESET + "/" + RED + "-" + RESET;
      case FORGET -> " " + RED + "." + RESET;
    };
  }

  private static String outcome(ResourceChange change, boolean drift) {
    return switch (change.action()) {
      case NO_OP -> "will be imported";
      case CREATE -> "will be created";
      case READ -> "will be read during apply";
      case UPDATE -> drift ? "has changed" : "will be updated in-place";
      case DELETE -> drift ? "has been deleted" : "will be " + ALARM + "destroyed" + RESET;
      case FORGET ->
          (change.address().isCurrent()
                  ? "will no longer be managed by Terraform"
                  : "will be removed from Terraform state")
              + ", but "
              + ALARM
              + "will not be destroyed"
              + RESET;
      case DELETE_THEN_CREATE, CREATE_THEN_DELETE ->
          switch (change.reason()) {
            case REPLACE_BECAUSE_TAINTED -> "is tainted, so must be " + ALARM + "replaced" + RESET;
            case REPLACE_BY_REQUEST -> "will be " + ALARM + "replaced" + RESET + ", as requested";
            case REPLACE_BY_TRIGGERS ->
                "will be " + ALARM + "replaced" + RESET + " due to changes in replace_triggered_by";
            default -> "must be " + ALARM + "replaced" + RESET;
          };
    };
  }

  private static String forgetting(ResourceChange change) {
    return change.address().isCurrent() ? "destroy = false is set in the configuration" : LEFT_OVER;
  }

  private static @Nullable String reason(ResourceChange change) {
    InstanceAddress address = change.address().instance();
    return switch (change.reason()) {
      case READ_BECAUSE_CONFIG_UNKNOWN -> "config refers to values not yet known";
      case READ_BECAUSE_DEPENDENCY_PENDING ->
          "depends on a resource or a module with changes pending";
      case READ_BECAUSE_CHECK_NESTED -> "config will be reloaded to verify a check block";
      case DELETE_BECAUSE_NO_RESOURCE_CONFIG ->
          "because " + address.name() + " is not in configuration";
      case DELETE_BECAUSE_NO_MODULE -> "because " + address.module() + " is not in configuration";
      case DELETE_BECAUSE_NO_MOVE_TARGET ->
          "because "
              + change.previousAddress()
              + " was moved to "
              + address
              + ", which is not in configuration";
      case DELETE_BECAUSE_ENABLED_FALSE -> "because enabled is false";
      case DELETE_BECAUSE_COUNT_INDEX ->
          "because index " + address.key() + " is out of range for count";
      case DELETE_BECAUSE_EACH_KEY ->
          "because key ["
              + new String(Json.bytes(json -> PlainJson.write(address.key().value(), json)), UTF_8)
              + "] is not in for_each map";
      case DELETE_BECAUSE_WRONG_REPETITION ->
          switch (address.key()) {
            case InstanceKey.None _ -> "because resource uses count or for_each";
            case InstanceKey.Index _ -> "because resource does not use count";
            case InstanceKey.Name _ -> "because resource does not use for_each";
          };
      case NONE,
          REPLACE_BECAUSE_TAINTED,
          REPLACE_BY_REQUEST,
          REPLACE_BY_TRIGGERS,
          REPLACE_BECAUSE_CANNOT_UPDATE ->
          null;
    };
  }

  /** The start of a block, up to its brace. */
  static String blockHeader(ResourceName name) {
    return (name.isManaged() ? "resource " : name.mode().word() + " ")
        + Quoting.DISPLAY.quote(name.type())
        + " "
        + Quoting.DISPLAY.quote(name.name())
        + " ";
  }
}
