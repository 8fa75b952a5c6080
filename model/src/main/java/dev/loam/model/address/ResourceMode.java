package dev.loam.model.address;

/** The kinds of block that a provider serves, in the order in which they are listed. */
public enum ResourceMode {
  DATA("data", "data."),
  EPHEMERAL("ephemeral", "ephemeral."),
  MANAGED("managed", ""),
  ACTION("action", "action."),
  LIST("list", "list.");

  private final String word;
  private final String prefix;

  ResourceMode(String word, String prefix) {
    this.word = word;
    this.prefix = prefix;
  }

  /** The mode's name in state and in JSON output. */
  public String word() {
    return word;
  }

  /** Whether its blocks have values that expressions in a module can read. */
  public boolean isResource() {
    return this != ACTION && this != LIST;
  }

  /** What stands before the type in an address. */
  public String prefix() {
    return prefix;
  }
}
