package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ProviderAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An import block of the root module. It has either an id or an identity.
 *
 * @param moduleKeys for each step of the resource's module, the expression of its key
 * @param provider the resource's own, or the one to generate its configuration for
 * @param providerName present if the block has a {@code provider} argument
 * @param providerKey picks the instance of the provider to generate configuration with
 * @param providerRange the {@code provider} argument, or else the header
 */
public record Import(
    ConfigResource resource,
    List<Optional<Expression>> moduleKeys,
    @Nullable Expression key,
    @Nullable Expression id,
    @Nullable Expression identity,
    @Nullable Expression forEach,
    ProviderAddress provider,
    @Nullable ProviderName providerName,
    @Nullable Expression providerKey,
    Range providerRange,
    Range targetRange,
    Range range) {
  public List<Expression> expressions() {
    List<Expression> all = new ArrayList<>();
    moduleKeys.forEach(moduleKey -> moduleKey.ifPresent(all::add));
    Stream.of(key, id, identity, forEach, providerKey).filter(Objects::nonNull).forEach(all::add);
    return all;
  }

  public Import withProvider(ProviderAddress address) {
    return new Import(
        resource,
        moduleKeys,
        key,
        id,
        identity,
        forEach,
        address,
        providerName,
        providerKey,
        providerRange,
        targetRange,
        range);
  }
}
