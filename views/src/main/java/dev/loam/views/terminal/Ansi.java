package dev.loam.views.terminal;

/** The escape sequences for colour and emphasis. Only {@link Text#styled} lets them through. */
public final class Ansi {
  public static final String RESET = "\u001b[0m";
  public static final String BOLD = "\u001b[1m";
  public static final String UNDERLINE = "\u001b[4m";
  public static final String RED = "\u001b[31m";
  public static final String GREEN = "\u001b[32m";
  public static final String YELLOW = "\u001b[33m";
  public static final String CYAN = "\u001b[36m";
  public static final String GREY = "\u001b[90m";

  static final String ERASE_LINE = "\r\u001b[K";
  static final String UP = "\u001b[A";
  static final String NO_WRAP = "\u001b[?7l";
  static final String WRAP = "\u001b[?7h";

  private Ansi() {}
}
