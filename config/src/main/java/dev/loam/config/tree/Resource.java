package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A resource, data, ephemeral, action or list block. The body of the last two is that of their
 * {@code config} block.
 *
 * @param body what is left for the provider once the meta-arguments are taken out; so too are its
 *     references
 * @param providerName as written, or as implied by the type
 * @param provider the configuration that the name leads to, through any module calls
 * @param providerRange the {@code provider} argument, or else the header
 * @param check the check block that a data source stands in
 * @param range the block's header
 */
public record Resource(
    ResourceName name,
    Body body,
    Repetition repetition,
    List<Traversal> dependsOn,
    ProviderName providerName,
    ProviderAddress provider,
    @Nullable ProviderKey providerKey,
    Range providerRange,
    Lifecycle lifecycle,
    List<ProvisionerBlock> provisioners,
    @Nullable String check,
    @Nullable Listing listing,
    Range range) {
  /** The arguments of a list block. */
  public record Listing(@Nullable Expression limit, @Nullable Expression includeResource) {}

  public Resource withProvider(ProviderAddress address, @Nullable ProviderKey key) {
    return new Resource(
        name,
        body,
        repetition,
        dependsOn,
        providerName,
        address,
        key,
        providerRange,
        lifecycle,
        provisioners,
        check,
        listing,
        range);
  }
}
