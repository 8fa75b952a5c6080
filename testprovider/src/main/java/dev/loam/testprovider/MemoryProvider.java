package dev.loam.testprovider;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.Bytes;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.provider.InProcessProvider;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.Providers;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.provider.Reply;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.FunctionSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ProviderSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.state.StoredAttributes;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A provider of one resource type, in the test's own process. A subclass says how to plan and
 * apply; objects never drift.
 */
public abstract class MemoryProvider implements Providers, InProcessProvider, ProviderSchema {
  private final String typeName;
  private final ResourceSchema schema;

  protected MemoryProvider(String typeName, Map<String, AttributeSchema> attributes) {
    this.typeName = typeName;
    schema = ResourceSchema.of(ObjectSchema.of(attributes));
  }

  protected static Value withId(Value object, Value id) {
    return Wiring.with(object, "id", id);
  }

  @Override
  public Reply<Value> upgrade(
      String type, long version, Bytes attributes, @Nullable NameMap<String> flat) {
    return Reply.of(StoredAttributes.decode(attributes, schema.object().type()));
  }

  @Override
  public Provider start(ProviderSource source) {
    return this;
  }

  @Override
  public ProviderSchema schema(ProviderSource source) {
    return this;
  }

  @Override
  public ObjectSchema configuration() {
    return ObjectSchema.EMPTY;
  }

  @Override
  public @Nullable ObjectSchema meta() {
    return null;
  }

  @Override
  public ResourceSchema resource(ResourceMode mode, String type) {
    return schema;
  }

  @Override
  public Set<String> types(ResourceMode mode) {
    return Set.of(typeName);
  }

  @Override
  public NameMap<FunctionSchema> functions() {
    return NameMap.of();
  }

  @Override
  public List<Diagnostic> validate(ResourceMode mode, String type, Value config) {
    return List.of();
  }

  @Override
  public List<Diagnostic> close(String type, Bytes privateData) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Reply<Value> upgradeIdentity(String type, long version, Bytes identity) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Reply<List<Imported>> importObject(String type, @Nullable String id, Value identity) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Reply<RemoteObject> move(String type, String sourceType, StoredObject source) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Reply<Value> readData(String type, Value config, Value meta) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Reply<Opened> open(String type, Value config) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Reply<Lease> renew(String type, Bytes privateData) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Value call(String function, List<Value> arguments) {
    throw new UnsupportedOperationException();
  }
}
