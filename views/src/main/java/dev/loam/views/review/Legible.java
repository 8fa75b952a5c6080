package dev.loam.views.review;

/** Keeps users' text from passing for something else. */
public final class Legible {
  private Legible() {}

  /** Controls, and the marks that reorder text, could make a change read as another. */
  public static char of(char unit) {
    return (Character.isISOControl(unit) && unit != '\n' && unit != '\t')
            || (unit >= 0x202a && unit <= 0x202e)
            || (unit >= 0x2066 && unit <= 0x2069)
        ? '\ufffd'
        : unit;
  }

  public static String of(String text) {
    char[] units = text.toCharArray();
    for (int i = 0; i < units.length; i++) {
      units[i] = of(units[i]);
    }
    return new String(units);
  }
}
