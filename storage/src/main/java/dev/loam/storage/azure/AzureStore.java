package dev.loam.storage.azure;

import static java.util.Objects.requireNonNull;

import dev.loam.net.ServiceSettings;
import dev.loam.net.http.Exchange;
import dev.loam.net.http.HttpReply;
import dev.loam.storage.remote.RemoteStore;
import dev.loam.storage.store.BackendType;
import dev.loam.storage.store.LockInfo;
import dev.loam.storage.store.Shelf;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One state in a blob. Its lock is an endless lease, whose holder the blob's metadata describe. */
final class AzureStore extends RemoteStore {
  private static final String METADATA = "x-ms-meta-";
  private static final String HOLDER = METADATA + "terraformlockid";
  private static final String LEASE = "X-Ms-Lease-Id";

  private final BlobContainer container;
  private final String name;
  private final Shelf shelf;
  private final boolean snapshots;
  private @Nullable String held;

  AzureStore(
      BackendType.Context context,
      ServiceSettings settings,
      BlobContainer container,
      String name,
      Shelf shelf) {
    super(context, "", container.url() + "/" + name);
    this.container = container;
    this.name = name;
    this.shelf = shelf;
    snapshots = settings.flag("snapshot", "ARM_SNAPSHOT");
  }

  @Override
  public Shelf shelf() {
    return shelf;
  }

  private Exchange lease(String action) {
    return container.request("PUT", name, "lease").header("X-Ms-Lease-Action", action);
  }

  private @Nullable HttpReply properties() {
    return container.unless(container.request("HEAD", name, ""), BlobContainer.NOT_FOUND);
  }

  /** As headers. A write replaces all of them. */
  private Map<String, String> metadata() {
    Map<String, String> metadata = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    if (properties() instanceof HttpReply reply) {
      reply.headers().names().stream()
          .filter(header -> header.toLowerCase(Locale.ROOT).startsWith(METADATA))
          .forEach(header -> metadata.put(header, reply.header(header)));
    }
    return metadata;
  }

  private @Nullable LockInfo holder() {
    HttpReply properties = properties();
    if (properties == null || !properties.header("X-Ms-Lease-Status").equals("locked")) {
      return null;
    }
    try {
      return LockInfo.fromJson(Base64.getDecoder().decode(properties.header(HOLDER)));
    } catch (IllegalArgumentException notBase64) {
      return LockInfo.ANONYMOUS;
    }
  }

  @Override
  public @Nullable LockInfo tryLock(LockInfo mine) {
    // Only a blob that exists can be leased, and an empty one counts as no state.
    if (properties() == null) {
      container.create(name, new byte[0]);
    }
    Exchange endless =
        lease("acquire")
            .header("X-Ms-Lease-Duration", "-1")
            .header("X-Ms-Proposed-Lease-Id", mine.id());
    LockInfo holder =
        take(mine, () -> container.unless(endless, "LeaseAlreadyPresent") != null, this::holder);
    if (holder == null) {
      held = mine.id();
      describe(mine.id(), Base64.getEncoder().encodeToString(mine.toJson()));
    }
    return holder;
  }

  @Override
  public @Nullable LockInfo takeOver(LockInfo dead, LockInfo mine) {
    // The description goes first: force-unlock can break a lease without one, not with a wrong one.
    Map<String, String> metadata = metadata();
    metadata.remove(HOLDER);
    if (container.unless(
            container.request("PUT", name, "metadata").headers(metadata).header(LEASE, dead.id()),
            "LeaseIdMismatchWithBlobOperation",
            "LeaseNotPresentWithBlobOperation",
            "LeaseLost")
        != null) {
      container.unless(
          lease("change").header(LEASE, dead.id()).header("X-Ms-Proposed-Lease-Id", mine.id()),
          "LeaseIdMismatchWithLeaseOperation",
          "LeaseNotPresentWithLeaseOperation");
    }
    // Acquiring a lease under the id that it already has succeeds.
    return tryLock(mine);
  }

  private void describe(String id, @Nullable String holder) {
    Map<String, String> metadata = metadata();
    metadata.compute(HOLDER, (_, _) -> holder);
    container.unless(
        container.request("PUT", name, "metadata").headers(metadata).header(LEASE, id));
  }

  @Override
  public boolean isStillLocked() {
    return holder() instanceof LockInfo holder && holder.id().equals(held);
  }

  @Override
  public void forceUnlock(String id) {
    LockInfo holder = holder();
    requireHolder(holder, id);
    if (requireNonNull(holder).id().isEmpty()) {
      container.unless(lease("break"));
    } else {
      release(id);
    }
  }

  private void release(String id) {
    try {
      describe(id, null);
    } finally {
      // The lease is endless, while a stale description is harmless.
      container.unless(lease("release").header(LEASE, id));
    }
  }

  @Override
  public byte @Nullable [] read() {
    return container.get(name);
  }

  @Override
  public void write(byte[] snapshot) {
    Map<String, String> leased = held == null ? Map.of() : Map.of(LEASE, held);
    if (snapshots) {
      container.unless(
          container.request("PUT", name, "snapshot").headers(leased), BlobContainer.NOT_FOUND);
    }
    container.unless(container.upload(name, snapshot).headers(metadata()).headers(leased));
  }

  @Override
  public void close() {
    String id = held;
    held = null;
    if (id != null) {
      release(id);
    }
  }
}
