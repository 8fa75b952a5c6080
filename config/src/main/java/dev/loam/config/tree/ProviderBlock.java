package dev.loam.config.tree;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ProviderAddress;
import org.jspecify.annotations.Nullable;

/** A provider block. The body is without its meta-arguments. */
public record ProviderBlock(
    ProviderName name,
    ProviderAddress address,
    Body body,
    @Nullable Expression forEach,
    Range range) {
  public boolean hasSettings() {
    Diagnostics leftovers = new Diagnostics();
    body.content(BodySchema.builder().build(), leftovers);
    return leftovers.hasErrors();
  }
}
