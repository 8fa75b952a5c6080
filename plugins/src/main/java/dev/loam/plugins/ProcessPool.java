package dev.loam.plugins;

import dev.loam.plugins.launch.Connection;
import dev.loam.plugins.protocol.Endpoint;
import dev.loam.plugins.protocol.ProtocolCall;
import dev.loam.plugins.protocol.WireSchema;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The processes and the schema of one provider. A process that nobody has asked for yet is the
 * spare.
 */
final class ProcessPool {
  /** Where the schema may be cached. */
  record Cached(SchemaCache cache, Path executable) {}

  private final String name;
  private final Supplier<Connection> connector;
  private final @Nullable Cached cached;
  private final Function<Supplier<WireSchema>, WireSchema> sharing;
  private final Set<Instance> instances = ConcurrentHashMap.newKeySet();
  private volatile @Nullable BackgroundWork<WireSchema> schema;
  private volatile @Nullable Instance schemaSource;
  private @Nullable Instance spare;

  ProcessPool(
      String name,
      Supplier<Connection> connector,
      @Nullable Cached cached,
      Function<Supplier<WireSchema>, WireSchema> sharing) {
    this.sharing = sharing;
    this.name = name;
    this.connector = connector;
    this.cached = cached;
  }

  WireSchema schema() {
    BackgroundWork<WireSchema> loading = schema;
    return (loading == null ? loadSchema() : loading).get();
  }

  synchronized void warm() {
    if (spare == null) {
      spare = new Instance();
    }
  }

  synchronized Endpoint take() {
    Instance taken = spare == null ? new Instance() : spare;
    spare = null;
    return taken;
  }

  void close() {
    for (Instance instance : instances) {
      instance.connection.whenReady(Connection::close);
    }
  }

  private synchronized BackgroundWork<WireSchema> loadSchema() {
    BackgroundWork<WireSchema> loading = schema;
    if (loading == null) {
      loading = new BackgroundWork<>(() -> sharing.apply(this::findSchema));
      schema = loading;
    }
    return loading;
  }

  private WireSchema findSchema() {
    String key = cached == null ? null : cached.cache().key(cached.executable());
    WireSchema.Replies stored = cached == null || key == null ? null : cached.cache().read(key);
    if (stored != null) {
      return WireSchema.of(name, stored);
    }
    WireSchema.Replies replies = chooseSchemaSource().connection.get().askForSchema();
    WireSchema fresh = WireSchema.of(name, replies);
    // A provider that needs the call in every process gains nothing from a cache.
    if (cached != null
        && key != null
        && fresh.isCallOptional()
        && key.equals(cached.cache().key(cached.executable()))) {
      cached.cache().write(key, replies);
    }
    return fresh;
  }

  private synchronized Instance chooseSchemaSource() {
    if (instances.isEmpty()) {
      warm();
    }
    Instance chosen = instances.iterator().next();
    schemaSource = chosen;
    return chosen;
  }

  /** One process, from its launch on. */
  private final class Instance implements Endpoint {
    private final BackgroundWork<Connection> connection = new BackgroundWork<>(connector);
    private final BackgroundWork<WireSchema> loading = loadSchema();
    private final BackgroundWork<Connection> ready = new BackgroundWork<>(this::prepare);

    Instance() {
      instances.add(this);
    }

    private Connection prepare() {
      Connection connected = connection.get();
      if (!loading.get().isCallOptional() && !equals(schemaSource)) {
        connected.askForSchema();
      }
      return connected;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public WireSchema schema() {
      return loading.get();
    }

    @Override
    public byte[] call(ProtocolCall method, String subject, byte[] request) {
      return ready.get().call(method, subject, request);
    }

    @Override
    public void stream(
        ProtocolCall method, String subject, byte[] request, Predicate<byte[]> reader) {
      ready.get().stream(method, subject, request, reader);
    }

    @Override
    public void stop() {
      ready.whenReady(Connection::stop);
    }

    @Override
    public void close() {
      // The schema may be coming from this very process.
      loading.whenOver(() ->
          connection.whenReady(connected -> {
            connected.close();
            instances.remove(this);
          }));
    }
  }
}
