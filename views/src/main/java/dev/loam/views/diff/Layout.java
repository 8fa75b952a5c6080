package dev.loam.views.diff;

import static dev.loam.views.terminal.Ansi.GREEN;
import static dev.loam.views.terminal.Ansi.GREY;
import static dev.loam.views.terminal.Ansi.RED;
import static dev.loam.views.terminal.Ansi.RESET;
import static dev.loam.views.terminal.Ansi.YELLOW;

import dev.loam.views.terminal.Text;

/**
 * Where a diff is written, and the small pieces that all its shapes share.
 *
 * @param symbols false for state, which has no column for them
 * @param revealing whether sensitive values are shown
 * @param everything whether unchanged parts are shown and not counted
 * @param nullSuffix whether a removed value ends in "-> null"
 * @param forcing whether this part says that it forces a replacement
 */
record Layout(
    Text text,
    int depth,
    boolean symbols,
    boolean revealing,
    boolean everything,
    boolean nullSuffix,
    Forcing forcing) {
  enum Forcing {
    AS_PLANNED,
    ALWAYS,
    NEVER
  }

  static final String ARROW = " " + YELLOW + "->" + RESET + RESET + " ";

  Layout inside() {
    return new Layout(text, depth + 1, symbols, revealing, everything, true, Forcing.AS_PLANNED);
  }

  Layout showingEverything() {
    return new Layout(text, depth, symbols, revealing, true, nullSuffix, forcing);
  }

  Layout withNullSuffix(boolean on) {
    return new Layout(text, depth, symbols, revealing, everything, on, forcing);
  }

  Layout with(Forcing changed) {
    return new Layout(text, depth, symbols, revealing, everything, nullSuffix, changed);
  }

  Layout forcingIf(boolean forced) {
    return forced ? with(Forcing.ALWAYS) : this;
  }

  Layout into(Text other) {
    return new Layout(other, depth, symbols, revealing, everything, nullSuffix, forcing);
  }

  boolean hides(Diff diff) {
    return diff.change() == Change.NONE && !everything;
  }

  /** Starts a line at this depth. */
  Text start(Change change) {
    text.spaces(4 * depth);
    return !symbols
        ? text
        : text.styled(
            switch (change) {
              case NONE -> "    ";
              case ADD -> "  " + GREEN + "+" + RESET + RESET + " ";
              case REMOVE -> "  " + RED + "-" + RESET + RESET + " ";
              case UPDATE -> "  " + YELLOW + "~" + RESET + RESET + " ";
            });
  }

  void hidden(int count, String noun) {
    if (count > 0) {
      start(Change.NONE)
          .styled(
              GREY
                  + "# ("
                  + count
                  + " unchanged "
                  + noun
                  + (count == 1 ? "" : "s")
                  + " hidden)"
                  + RESET
                  + RESET
                  + "\n");
    }
  }

  void endRemoved(Diff diff) {
    if (nullSuffix && diff.change() == Change.REMOVE) {
      text.styled(" " + GREY + "-> null" + RESET + RESET);
    }
  }

  void noteReplacement(boolean replaces) {
    if (forcing == Forcing.ALWAYS || (replaces && forcing == Forcing.AS_PLANNED)) {
      text.styled(" " + RED + "# forces replacement" + RESET + RESET);
    }
  }
}
