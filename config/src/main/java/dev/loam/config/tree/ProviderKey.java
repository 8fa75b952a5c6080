package dev.loam.config.tree;

import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ModulePath;
import org.jspecify.annotations.Nullable;

/**
 * What picks one instance of a provider configuration that has {@code for_each}.
 *
 * @param call the module whose block passes the instance; absent if the resource picks it itself
 */
public record ProviderKey(Expression expression, @Nullable ModulePath call) {}
