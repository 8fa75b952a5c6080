package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.NameMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * A module block.
 *
 * @param source as written, or as its constant expression gives it
 * @param arguments the values for the child's variables
 * @param providers from the child's name for a configuration to the caller's
 * @param providerKeys those that {@code providers} picks instances with
 */
public record ModuleCall(
    String name,
    String source,
    @Nullable String version,
    NameMap<Attribute> arguments,
    Repetition repetition,
    List<Traversal> dependsOn,
    SequencedMap<ProviderName, ProviderName> providers,
    List<Expression> providerKeys,
    boolean ignoresNestedDeprecations,
    Range sourceRange,
    Range range) {}
