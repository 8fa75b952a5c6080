package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.model.address.ProviderSource;
import java.util.List;

/**
 * A provider that a module needs.
 *
 * @param constraints the version constraints as written, from {@code required_providers} and
 *     provider blocks
 * @param declared whether {@code required_providers} lists it
 */
public record ProviderRequirement(
    String localName,
    ProviderSource source,
    List<String> constraints,
    List<String> configurationAliases,
    boolean declared,
    Range range) {}
