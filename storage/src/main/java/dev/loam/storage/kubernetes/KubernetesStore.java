package dev.loam.storage.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.net.Document;
import dev.loam.storage.remote.Remote;
import dev.loam.storage.remote.RemoteStore;
import dev.loam.storage.store.BackendType;
import dev.loam.storage.store.LockInfo;
import dev.loam.storage.store.Shelf;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One state, locked by being the holder of a Lease. The Lease never expires. */
final class KubernetesStore extends RemoteStore {
  private static final String DETAILS = "app.terraform.io/lock-info";

  private final StateSecrets state;
  private final Resources leases;
  private final String lease;
  private @Nullable String held;

  KubernetesStore(
      BackendType.Context context, String namespace, StateSecrets state, Resources leases) {
    super(context, leases.server().toString(), "the Secret " + namespace + "/" + state.name());
    this.state = state;
    this.leases = leases;
    lease = "lock-" + state.name();
  }

  @Override
  public Shelf shelf() {
    return new Shelf(
        new LeaseShelf(state.blobs(), leases, lease), LeaseShelf.PREFIX, SecretBlobs.LARGEST);
  }

  @Override
  public @Nullable LockInfo tryLock(LockInfo mine) {
    return lock(mine, null);
  }

  @Override
  public @Nullable LockInfo takeOver(LockInfo dead, LockInfo mine) {
    return lock(mine, dead.id());
  }

  private @Nullable LockInfo lock(LockInfo mine, @Nullable String dead) {
    LockInfo holder =
        take(
            mine,
            () -> {
              Document seen = leases.get(lease);
              return (!(holder(seen) instanceof LockInfo present) || present.id().equals(dead))
                  && hand(seen, mine);
            },
            () -> holder(leases.get(lease)));
    held = holder == null ? mine.id() : null;
    return holder;
  }

  private static @Nullable LockInfo holder(@Nullable Document lease) {
    if (lease == null || lease.get("spec").text("holderIdentity").isEmpty()) {
      return null;
    }
    return LockInfo.fromJson(lease.get("metadata").get("annotations").text(DETAILS).getBytes(UTF_8))
        .withId(lease.get("spec").text("holderIdentity"));
  }

  /** Gives the Lease to a holder or to nobody, if it is still as it was seen. */
  private boolean hand(@Nullable Document seen, @Nullable LockInfo to) {
    return leases.save(
        seen,
        new Resources.Content(
            lease,
            state.labels(),
            Collections.singletonMap(DETAILS, to == null ? null : new String(to.toJson(), UTF_8)),
            Map.of("spec", to == null ? Map.of() : Map.of("holderIdentity", to.id()))));
  }

  @Override
  public boolean isStillLocked() {
    return holder(leases.get(lease)) instanceof LockInfo holder && holder.id().equals(held);
  }

  @Override
  public void forceUnlock(String id) {
    requireHolder(holder(leases.get(lease)), id);
    release(id);
  }

  private void release(String id) {
    for (int tries = 0; tries < 5; tries++) {
      Document seen = leases.get(lease);
      if (!(holder(seen) instanceof LockInfo holder)
          || !holder.id().equals(id)
          || hand(seen, null)) {
        return;
      }
    }
    throw Remote.failure(
        "release the Lease " + lease, new IOException("Something else keeps changing it"), false);
  }

  @Override
  public byte @Nullable [] read() {
    return state.read();
  }

  @Override
  public void write(byte[] snapshot) {
    state.write(snapshot);
  }

  void delete() {
    state.delete();
    shelf().empty();
    leases.delete(lease);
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
