package dev.loam.storage.azure;

import static java.util.Objects.requireNonNull;

import com.azure.core.http.RequestConditions;
import com.azure.core.util.Context;
import com.azure.storage.blob.models.BlobErrorCode;
import com.azure.storage.blob.models.BlobProperties;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.LeaseStatusType;
import com.azure.storage.blob.specialized.BlobLeaseClient;
import com.azure.storage.blob.specialized.BlobLeaseClientBuilder;
import dev.loam.storage.remote.RemoteStore;
import dev.loam.storage.remote.Settings;
import dev.loam.storage.store.LockInfo;
import dev.loam.storage.store.Shelf;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One state in a blob. Its lock is an endless lease, whose holder the blob's metadata describe. */
final class AzureStore extends RemoteStore {
  private static final String HOLDER = "terraformlockid";
  private static final int ENDLESS = -1;

  private final Container container;
  private final String name;
  private final Shelf shelf;
  private final boolean snapshots;
  private @Nullable String held;

  AzureStore(Settings settings, Container container, String name, Shelf shelf) {
    super(settings, "", container.url() + "/" + name);
    this.container = container;
    this.name = name;
    this.shelf = shelf;
    snapshots = settings.flag("snapshot", "ARM_SNAPSHOT");
  }

  @Override
  public Shelf shelf() {
    return shelf;
  }

  private BlobLeaseClient lease(String id) {
    return new BlobLeaseClientBuilder().blobClient(container.blob(name)).leaseId(id).buildClient();
  }

  private @Nullable BlobProperties properties() {
    return container.unless(
        name, () -> container.blob(name).getProperties(), BlobErrorCode.BLOB_NOT_FOUND);
  }

  private static Map<String, String> metadata(@Nullable BlobProperties properties) {
    Map<String, String> metadata = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    if (properties != null) {
      metadata.putAll(properties.getMetadata());
    }
    return metadata;
  }

  private @Nullable LockInfo holder() {
    BlobProperties properties = properties();
    if (properties == null || !LeaseStatusType.LOCKED.equals(properties.getLeaseStatus())) {
      return null;
    }
    try {
      return LockInfo.fromJson(
          Base64.getDecoder().decode(metadata(properties).getOrDefault(HOLDER, "")));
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
    LockInfo holder =
        take(
            mine,
            () ->
                container.unless(
                        name,
                        () -> lease(mine.id()).acquireLease(ENDLESS),
                        BlobErrorCode.LEASE_ALREADY_PRESENT)
                    != null,
            this::holder);
    if (holder == null) {
      held = mine.id();
      describe(mine.id(), Base64.getEncoder().encodeToString(mine.toJson()));
    }
    return holder;
  }

  private void describe(String id, @Nullable String holder) {
    Map<String, String> metadata = metadata(properties());
    metadata.compute(HOLDER, (_, _) -> holder);
    container.unless(
        name,
        () ->
            container
                .blob(name)
                .setMetadataWithResponse(
                    metadata, new BlobRequestConditions().setLeaseId(id), null, Context.NONE));
  }

  @Override
  public void forceUnlock(String id) {
    LockInfo holder = holder();
    requireHolder(holder, id);
    if (requireNonNull(holder).id().isEmpty()) {
      container.unless(name, () -> lease(UUID.randomUUID().toString()).breakLease());
    } else {
      release(id);
    }
  }

  private void release(String id) {
    try {
      describe(id, null);
    } finally {
      // The lease is endless, while a stale description is harmless.
      container.unless(
          name,
          () -> lease(id).releaseLeaseWithResponse((RequestConditions) null, null, Context.NONE));
    }
  }

  @Override
  public byte @Nullable [] read() {
    return container.get(name);
  }

  @Override
  public void write(byte[] snapshot) {
    BlobRequestConditions leased = new BlobRequestConditions().setLeaseId(held);
    if (snapshots) {
      container.unless(
          name,
          () -> container.blob(name).createSnapshotWithResponse(null, leased, null, Context.NONE),
          BlobErrorCode.BLOB_NOT_FOUND);
    }
    Map<String, String> metadata = metadata(properties());
    container.unless(name, () -> container.upload(name, snapshot, leased, metadata));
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
