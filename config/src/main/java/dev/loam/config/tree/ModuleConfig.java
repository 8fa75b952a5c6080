package dev.loam.config.tree;

import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Body;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceName;
import dev.loam.values.NameMap;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * One module, with its override files merged in.
 *
 * @param directory relative to the working folder, as {@code path.module} gives it
 * @param resources the data sources of check blocks are among them
 * @param providers the blocks that configure a provider; not empty ones in child modules that only
 *     stand for what the caller passes
 * @param requirements by local name, with the providers that are used but not declared
 * @param providerMeta by the provider's local name
 * @param encryption the root module's block, and then those of its override files
 */
public record ModuleConfig(
    ModulePath path,
    String directory,
    NameMap<Variable> variables,
    NameMap<Local> locals,
    NameMap<Output> outputs,
    SortedMap<ResourceName, Resource> resources,
    NameMap<ModuleCall> calls,
    List<ProviderBlock> providers,
    NameMap<ProviderRequirement> requirements,
    NameMap<Body> providerMeta,
    NameMap<CheckBlock> checks,
    List<Moved> moves,
    List<Removed> removals,
    List<Import> imports,
    @Nullable BackendBlock backend,
    List<Block> encryption) {
  public ModuleConfig withProviders(List<ProviderBlock> blocks) {
    return new ModuleConfig(
        path,
        directory,
        variables,
        locals,
        outputs,
        resources,
        calls,
        List.copyOf(blocks),
        requirements,
        providerMeta,
        checks,
        moves,
        removals,
        imports,
        backend,
        encryption);
  }
}
