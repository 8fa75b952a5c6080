package dev.loam.engine.eval;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ProviderBlock;
import dev.loam.config.tree.Resource;
import dev.loam.engine.evidence.ProviderSources;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.state.StoredObject;

/** Makes {@link Subject}s, and holds what they all need to reach their providers. */
public final class Subjects {
  final Configuration configuration;
  final Services services;
  final ProviderPool pool;
  final StrictEvaluator evaluation;
  final ProviderSources sources;

  Subjects(
      Configuration configuration,
      Services services,
      ProviderPool pool,
      StrictEvaluator evaluation,
      ProviderSources sources) {
    this.configuration = configuration;
    this.services = services;
    this.pool = pool;
    this.evaluation = evaluation;
    this.sources = sources;
  }

  public ResourceSchema schemaOf(Resource block) {
    return services.providers().resource(block.provider().source(), block.name(), block.range());
  }

  /** For an object whose provider need not be its block's, as when the state alone names it. */
  public Subject of(ObjectAddress address, ProviderAddress provider) {
    return new Subject(
        this,
        address,
        configuration.resource(address.resource().config()),
        provider,
        services.providers().resource(provider.source(), address.name()),
        false);
  }

  /** Without an instance, nothing but the state says which provider key an object was made with. */
  public Subject stored(ObjectAddress address, StoredObject object) {
    return of(address, providerOf(address.resource().config(), object));
  }

  private ProviderAddress providerOf(ConfigResource address, StoredObject object) {
    return configuration.resource(address) instanceof Resource block && block.providerKey() == null
        ? block.provider()
        : object.provider();
  }

  /** Says why a provider that an object needs has not been set up. */
  Diagnostic withoutProvider(ObjectAddress address, ProviderAddress provider) {
    if (!configuration.canConfigure(provider.configuration())) {
      return Diagnostic.error(
          "Provider configuration is gone",
          "%s is still in the state, and belongs to %s. Put that provider block back until the object has been destroyed."
              .formatted(address.resource().config(), provider.configuration()));
    }
    if (provider.key().equals(InstanceKey.NONE)
        && !(configuration.provider(provider) instanceof ProviderBlock block
            && block.forEach() != null)) {
      return Diagnostic.error(
          "A provider waits for an object that needs it",
          "%s is still in the state, and belongs to %s, which is now configured from that same resource. Destroy the object before the provider comes to read the resource."
              .formatted(address, provider));
    }
    return Diagnostic.error(
        "No such provider instance",
        "%s needs %s, which the configuration does not have. If the object exists, keep that instance in the provider's for_each until the object has been destroyed."
            .formatted(address, provider));
  }

  Subject instance(
      InstanceAddress address, Resource block, ProviderAddress provider, ResourceSchema schema) {
    return new Subject(this, address.current(), block, provider, schema, false);
  }

  Subject placeholder(ResourceAddress address, Resource block, ResourceSchema schema) {
    return new Subject(
        this, address.instance(InstanceKey.NONE).current(), block, block.provider(), schema, true);
  }
}
