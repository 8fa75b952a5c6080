package dev.loam.plugins.protocol;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Bytes;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.schema.FunctionSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ProviderSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.plugins.wire.Wire;
import dev.loam.plugins.wire.Wire.IdentitySchemasResponse;
import dev.loam.plugins.wire.Wire.SchemaResponse;
import dev.loam.values.NameMap;
import dev.loam.values.ValueException;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A provider's schema, kept as it was sent. Each part is decoded when it is first asked for. */
public final class WireSchema implements ProviderSchema {
  /** The provider's answers to the two schema calls. */
  public record Replies(Bytes schema, Bytes identities) {}

  private interface Decoding<T> {
    T run() throws IOException;
  }

  private record Types(
      Map<String, SchemaIndex.Field> encoded, Map<String, ResourceSchema> decoded) {}

  private final String provider;
  private final SchemaIndex index;
  private final Map<ResourceMode, Types> types = new EnumMap<>(ResourceMode.class);
  private final SchemaIndex identityIndex;
  private final Map<String, SchemaIndex.Field> identities;
  private final Wire.ServerCapabilities capabilities;
  private final @Nullable ObjectSchema meta;
  private final ObjectSchema configuration;
  private @Nullable NameMap<FunctionSchema> functions;

  private WireSchema(String provider, Replies replies) throws IOException {
    this.provider = provider;
    index = new SchemaIndex(replies.schema());
    identityIndex = new SchemaIndex(replies.identities());
    rejectErrors(provider, index.repeated(SchemaResponse.PROBLEMS_FIELD_NUMBER));
    rejectErrors(provider, identityIndex.repeated(IdentitySchemasResponse.PROBLEMS_FIELD_NUMBER));
    identities = identityIndex.map(IdentitySchemasResponse.SCHEMAS_FIELD_NUMBER);
    for (ResourceMode mode : ResourceMode.values()) {
      int field =
          switch (mode) {
            case MANAGED -> SchemaResponse.RESOURCES_FIELD_NUMBER;
            case DATA -> SchemaResponse.DATA_SOURCES_FIELD_NUMBER;
            case EPHEMERAL -> SchemaResponse.EPHEMERAL_RESOURCES_FIELD_NUMBER;
            case ACTION -> SchemaResponse.ACTIONS_FIELD_NUMBER;
            case LIST -> SchemaResponse.LIST_RESOURCES_FIELD_NUMBER;
          };
      types.put(mode, new Types(index.map(field), new ConcurrentHashMap<>()));
    }
    capabilities =
        Wire.ServerCapabilities.parseFrom(index.single(SchemaResponse.CAPABILITIES_FIELD_NUMBER));
    configuration =
        SchemaDecoder.block(
            Wire.Schema.parseFrom(index.single(SchemaResponse.PROVIDER_FIELD_NUMBER)).getBlock());
    Wire.Schema metaSchema =
        Wire.Schema.parseFrom(index.single(SchemaResponse.PROVIDER_META_FIELD_NUMBER));
    meta = metaSchema.hasBlock() ? SchemaDecoder.block(metaSchema.getBlock()) : null;
  }

  /** Throws a {@link DiagnosticException} if the replies hold errors or make no sense. */
  public static WireSchema of(String provider, Replies replies) {
    return decode(provider, () -> new WireSchema(provider, replies));
  }

  /** Whether a new process works without having been asked for its schema. */
  public boolean isCallOptional() {
    return capabilities.getSchemaCallOptional();
  }

  boolean generatesConfig() {
    return capabilities.getGenerateConfig();
  }

  boolean plansDeletions() {
    return capabilities.getPlanDestroy();
  }

  boolean movesObjects() {
    return capabilities.getMove();
  }

  @Override
  public ObjectSchema configuration() {
    return configuration;
  }

  @Override
  public @Nullable ObjectSchema meta() {
    return meta;
  }

  @Override
  public @Nullable ResourceSchema resource(ResourceMode mode, String type) {
    Types known = requireNonNull(types.get(mode));
    ResourceSchema decoded = known.decoded().get(type);
    if (decoded != null) {
      return decoded;
    }
    SchemaIndex.Field encoded = known.encoded().get(type);
    if (encoded == null) {
      return null;
    }
    SchemaIndex.Field identity = mode == ResourceMode.MANAGED ? identities.get(type) : null;
    return known
        .decoded()
        .computeIfAbsent(
            type, _ -> decode(provider, () -> decodeResource(mode, encoded, identity)));
  }

  private ResourceSchema decodeResource(
      ResourceMode mode, SchemaIndex.Field encoded, SchemaIndex.@Nullable Field encodedIdentity)
      throws IOException {
    Wire.Schema schema =
        mode == ResourceMode.ACTION
            ? Wire.ActionSchema.parseFrom(index.content(encoded)).getSchema()
            : Wire.Schema.parseFrom(index.content(encoded));
    ObjectSchema object = SchemaDecoder.block(schema.getBlock());
    if (encodedIdentity == null) {
      return new ResourceSchema(schema.getVersion(), object, 0, null);
    }
    Wire.IdentitySchema identity =
        Wire.IdentitySchema.parseFrom(identityIndex.content(encodedIdentity));
    return new ResourceSchema(
        schema.getVersion(), object, identity.getVersion(), SchemaDecoder.identity(identity));
  }

  @Override
  public Set<String> types(ResourceMode mode) {
    SortedSet<String> names = new TreeSet<>(NameMap.ORDER);
    names.addAll(requireNonNull(types.get(mode)).encoded().keySet());
    return names;
  }

  @Override
  public synchronized NameMap<FunctionSchema> functions() {
    if (functions == null) {
      functions =
          encoded(SchemaResponse.FUNCTIONS_FIELD_NUMBER)
              .mapValues((_, encoded) ->
                  decode(
                      provider,
                      () ->
                          SchemaDecoder.function(
                              Wire.Signature.parseFrom(index.content(encoded)))));
    }
    return functions;
  }

  private NameMap<SchemaIndex.Field> encoded(int field) {
    return decode(provider, () -> NameMap.copyOf(index.map(field)));
  }

  private static void rejectErrors(String provider, List<ByteString> problems) throws IOException {
    for (ByteString encoded : problems) {
      Diagnostic problem = Messages.diagnostic(Wire.Problem.parseFrom(encoded));
      if (problem.isError()) {
        throw new DiagnosticException(
            "The provider " + provider + " could not give its schema", problem.toString());
      }
    }
  }

  private static <T> T decode(String provider, Decoding<T> decoding) {
    try {
      return decoding.run();
    } catch (IOException | ValueException e) {
      throw new DiagnosticException(
          "The provider " + provider + " has an invalid schema",
          "This is a fault in the provider: " + e.getMessage() + ".");
    }
  }
}
