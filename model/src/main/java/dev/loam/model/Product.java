package dev.loam.model;

/** Who loam says it is. */
public final class Product {
  public static final String VERSION = "0.1.0";

  /** The Terraform release loam matches: what constraints, providers and state files see. */
  public static final String COMPATIBLE_VERSION = "1.15.5";

  /** The release of OpenTofu whose dialect loam reads. */
  public static final String OPENTOFU_VERSION = "1.11.5";

  private Product() {}
}
