package dev.loam.config.tree;

/**
 * Whose rules hold where Terraform and OpenTofu read the same text differently. What only OpenTofu
 * can read at all is accepted in both.
 */
public enum Dialect {
  TERRAFORM,
  OPENTOFU
}
