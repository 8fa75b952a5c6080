package dev.loam.config.blocks;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.tree.CheckBlock;
import dev.loam.config.tree.Lifecycle;
import dev.loam.config.tree.ProviderKey;
import dev.loam.config.tree.ProviderName;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Content;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.ResourceName;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the blocks that a provider serves, and the check blocks that may hold a data block. */
final class ResourceBlocks {
  private static final BodySchema UNMANAGED = common().build();
  private static final BodySchema MANAGED =
      common().block("provisioner", "type").block("connection").build();
  private static final BodySchema ACTION =
      BodySchema.builder().optional("count", "for_each", "provider").block("config").build();
  private static final BodySchema LIST =
      BodySchema.builder()
          .required("provider")
          .optional("count", "for_each", "limit", "include_resource")
          .block("config")
          .build();
  private static final BodySchema CHECK =
      BodySchema.builder().block("data", "type", "name").block("assert").build();

  private final Requirements requirements;
  private final Diagnostics diagnostics;
  private final SortedMap<ResourceName, Resource> resources = new TreeMap<>();

  ResourceBlocks(Requirements requirements, Diagnostics diagnostics) {
    this.requirements = requirements;
    this.diagnostics = diagnostics;
  }

  private static BodySchema.Builder common() {
    return BodySchema.builder()
        .optional("count", "for_each", "provider", "depends_on")
        .block("lifecycle")
        .block("locals")
        .block("_");
  }

  SortedMap<ResourceName, Resource> resources() {
    return resources;
  }

  Resource add(Declaration declaration, ResourceMode mode, @Nullable String check) {
    ResourceName name =
        new ResourceName(mode, declaration.block().labels().getFirst(), declaration.name());
    Body.Partial partial =
        declaration
            .body()
            .partialContent(mode == ResourceMode.MANAGED ? MANAGED : UNMANAGED, diagnostics);
    BlockSettings settings = new BlockSettings(partial.content(), diagnostics);
    settings.refuseReserved("locals");
    if (check != null) {
      settings.refuseReserved("lifecycle");
    }
    Expression provider = settings.content().expression("provider");
    MetaReferences.KeyedProvider written =
        provider == null ? null : MetaReferences.keyedProvider(provider, diagnostics);
    ProviderName providerName =
        written == null ? new ProviderName(name.impliedProvider(), null) : written.name();
    BlockSettings lifecycle = LifecycleBlocks.settings(declaration, mode, diagnostics);
    Resource resource =
        new Resource(
            name,
            settings.withEscaped(partial.remaining()),
            settings.repetition(
                lifecycle == null ? null : lifecycle.content().attribute("enabled")),
            settings.dependsOn(),
            providerName,
            requirements.use(providerName, declaration.range()),
            written == null || written.key() == null ? null : new ProviderKey(written.key(), null),
            provider == null ? declaration.range() : provider.range(),
            lifecycle == null ? Lifecycle.DEFAULT : LifecycleBlocks.read(lifecycle),
            ProvisionerBlocks.read(settings),
            check,
            null,
            declaration.range());
    resources.put(name, resource);
    return resource;
  }

  /** For an action or a list, whose provider's arguments stand in a block of their own. */
  void addWithConfig(Declaration declaration, ResourceMode mode) {
    ResourceName name =
        new ResourceName(mode, declaration.block().labels().getFirst(), declaration.name());
    BlockSettings settings =
        BlockSettings.of(
            declaration.body(), mode == ResourceMode.ACTION ? ACTION : LIST, diagnostics);
    Content content = settings.content();
    Expression provider = content.expression("provider");
    MetaReferences.KeyedProvider written =
        provider == null ? null : MetaReferences.keyedProvider(provider, diagnostics);
    ProviderName providerName =
        written == null ? new ProviderName(name.impliedProvider(), null) : written.name();
    resources.put(
        name,
        new Resource(
            name,
            requireNonNullElse(
                declaration.mergedBlock("config", diagnostics), Body.empty(declaration.range())),
            settings.repetition(null),
            List.of(),
            providerName,
            requirements.use(providerName, declaration.range()),
            written == null || written.key() == null ? null : new ProviderKey(written.key(), null),
            provider == null ? declaration.range() : provider.range(),
            Lifecycle.DEFAULT,
            List.of(),
            null,
            mode == ResourceMode.LIST
                ? new Resource.Listing(
                    content.expression("limit"), content.expression("include_resource"))
                : null,
            declaration.range()));
  }

  CheckBlock check(Declaration declaration, Declarations declarations) {
    BlockSettings settings = BlockSettings.of(declaration.body(), CHECK, diagnostics);
    Block block = settings.single("data");
    Declaration data = block == null ? null : declarations.add(block);
    Resource resource = data == null ? null : add(data, ResourceMode.DATA, declaration.name());
    if (resource != null) {
      for (Expression repeated : resource.repetition().expressions()) {
        diagnostics.error(
            "Repeated data block in a check",
            "The data block of a check cannot have count or for_each.",
            repeated.range());
      }
    }
    if (settings.content().blocks("assert").isEmpty()) {
      diagnostics.error(
          "Check without an assertion",
          "A check block needs at least one assert block.",
          declaration.range());
    }
    return new CheckBlock(
        declaration.name(),
        resource == null ? null : resource.name(),
        ConditionBlocks.read(settings, "assert"),
        declaration.range());
  }
}
