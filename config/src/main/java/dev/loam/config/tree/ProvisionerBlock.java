package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Body;
import java.util.List;

/**
 * A provisioner of a resource or of a {@code removed} block.
 *
 * @param connections the resource's connection block and then its own, as far as they exist
 */
public record ProvisionerBlock(
    String type,
    Body body,
    List<Body> connections,
    boolean onDestroy,
    boolean continueOnFailure,
    Range range) {}
