package dev.loam.model.address;

/** The three kinds of resource block, in the order in which they are listed. */
public enum ResourceMode {
  DATA("data", "data."),
  EPHEMERAL("ephemeral", "ephemeral."),
  MANAGED("managed", "");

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

  /** What stands before the type in an address. */
  public String prefix() {
    return prefix;
  }
}
