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
record DiffLayout(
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

  DiffLayout inside() {
    return new DiffLayout(
        text, depth + 1, symbols, revealing, everything, true, Forcing.AS_PLANNED);
  }

  DiffLayout showingEverything() {
    return new DiffLayout(text, depth, symbols, revealing, true, nullSuffix, forcing);
  }

  DiffLayout withNullSuffix(boolean on) {
    return new DiffLayout(text, depth, symbols, revealing, everything, on, forcing);
  }

  DiffLayout with(Forcing changed) {
    return new DiffLayout(text, depth, symbols, revealing, everything, nullSuffix, changed);
  }

  DiffLayout forcingIf(boolean forced) {
    return forced ? with(Forcing.ALWAYS) : this;
  }

  DiffLayout into(Text other) {
    return new DiffLayout(other, depth, symbols, revealing, everything, nullSuffix, forcing);
  }

  boolean hides(Diff diff) {
    return diff.change() == PartChange.NONE && !everything;
  }

  /** Starts a line at this depth. */
  Text start(PartChange change) {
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
      start(PartChange.NONE)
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
    if (nullSuffix && diff.change() == PartChange.REMOVE) {
      text.styled(" " + GREY + "-> null" + RESET + RESET);
    }
  }

  void noteReplacement(boolean replaces) {
    if (forcing == Forcing.ALWAYS || (replaces && forcing == Forcing.AS_PLANNED)) {
      text.styled(" " + RED + "# forces replacement" + RESET + RESET);
    }
  }
}
