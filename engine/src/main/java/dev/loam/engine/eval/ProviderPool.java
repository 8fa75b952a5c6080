package dev.loam.engine.eval;

import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.Providers;
import dev.loam.model.run.Cancellation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * One process for each provider configuration. The process that validated is the first to be
 * configured.
 */
public final class ProviderPool implements AutoCloseable {
  private final Providers providers;
  private final Map<ProviderSource, Provider> first = new HashMap<>();
  private final Set<ProviderSource> claimed = new HashSet<>();
  private final Map<ProviderAddress, Provider> configured = new ConcurrentHashMap<>();
  private final List<Provider> started = new CopyOnWriteArrayList<>();
  private final Cancellation.Subscription stopping;

  public ProviderPool(Services services) {
    providers = services.providers();
    stopping =
        services
            .cancellation()
            .onRequest(
                () -> started.forEach(provider -> Thread.startVirtualThread(provider::stop)));
  }

  /** A process for the calls that need no configuration. */
  public synchronized Provider any(ProviderSource source) {
    return first.computeIfAbsent(source, this::start);
  }

  /** A process that nobody has configured, which from now on serves {@code address}. */
  synchronized Provider claim(ProviderAddress address) {
    Provider provider =
        claimed.add(address.source()) ? any(address.source()) : start(address.source());
    configured.put(address, provider);
    return provider;
  }

  /** Null for an instance that the configuration's for_each does not have. */
  @Nullable Provider configured(ProviderAddress address) {
    return configured.get(address);
  }

  private Provider start(ProviderSource source) {
    Provider provider = providers.start(source);
    started.add(provider);
    return provider;
  }

  /** A later call to {@link #any} starts a new process, for the next close to end. */
  @Override
  public synchronized void close() {
    stopping.close();
    started.forEach(Provider::close);
    started.clear();
    first.clear();
  }
}
