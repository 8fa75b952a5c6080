package dev.loam.views.text;

import dev.loam.hcl.format.Literals;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.state.Sighting;
import dev.loam.views.terminal.Terminal;
import java.util.List;

/**
 * What {@code state find} prints. All but the import blocks is comments, so any part can be pasted.
 */
public final class SightingText {
  private SightingText() {}

  /**
   * {@code sent} says whether they were compared with an unsettled create, and not the
   * configuration.
   */
  public static void print(
      Terminal terminal,
      InstanceAddress address,
      List<Sighting> found,
      boolean sent,
      boolean taken) {
    String type = address.name().type();
    if (found.isEmpty()) {
      terminal.println(
          "# The provider lists no "
              + type
              + " that the state lacks. A new object may take a while to be listed.");
      return;
    }
    String sought = sent ? "what was sent" : "the configuration";
    terminal.println(
        "# The state lacks %d of type %s. Matching %s: %d."
            .formatted(
                found.size(), type, sought, found.stream().filter(Sighting::matches).count()));
    terminal.println(
        "# Nothing was adopted. An object may belong to another state, so check it before you add"
            + " its block and apply.");
    if (taken) {
      terminal.println(
          "# "
              + address
              + " has an object in the state. Move that aside first, or the import does nothing.");
    }
    for (Sighting each : found) {
      terminal.println(
          "\n# "
              + Literals.quote(each.displayName())
              + (each.matches() ? " matches " + sought : "")
              + names("same", each.agreeing())
              + names("different", each.differing()));
      terminal.println(each.importBlock());
    }
  }

  private static String names(String label, List<String> names) {
    return names.isEmpty() ? "" : "; " + label + ": " + String.join(", ", names);
  }
}
