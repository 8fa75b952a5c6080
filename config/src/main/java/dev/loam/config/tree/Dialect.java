package dev.loam.config.tree;

/**
 * Whose rules hold where Terraform and OpenTofu read the same text differently. What only OpenTofu
 * can read at all is accepted in both.
 */
public enum Dialect {
  TERRAFORM,
  OPENTOFU;

  /** Whether Terraform would pass over a file of this name, as one that is for OpenTofu. */
  public static boolean isOpenTofuFile(String name) {
    return name.endsWith(".tofu") || name.endsWith(".tofu.json");
  }
}
