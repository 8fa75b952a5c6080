package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.model.address.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A removed block. The address has no keys, and is relative to the block's module. */
public record Removed(
    Target from, @Nullable Boolean destroy, List<ProvisionerBlock> provisioners, Range range) {
  /** Where the block does not say, Terraform destroys the objects and OpenTofu leaves them. */
  public boolean forgets(Dialect dialect) {
    return destroy == null ? dialect == Dialect.OPENTOFU : !destroy;
  }
}
