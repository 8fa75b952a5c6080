package dev.loam.storage.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Product;
import dev.loam.model.state.Snapshot;
import dev.loam.model.state.State;
import dev.loam.storage.format.StateWriter;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.BackendType;
import dev.loam.storage.store.LockInfo;
import dev.loam.storage.store.Protection;
import dev.loam.storage.store.StateStore;
import dev.loam.values.NameMap;
import dev.loam.values.codec.Hashes;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What every remote store does alike: it has its local journal in the data folder. */
public abstract class RemoteStore implements StateStore {
  private final String location;
  private final Path journal;
  private final Protection protection;

  /** {@code server} tells apart states that have the same location, such as on two endpoints. */
  protected RemoteStore(BackendType.Context context, String server, String location) {
    this.location = location;
    protection = context.protection();
    byte[] name = (server + "\n" + location).getBytes(UTF_8);
    journal =
        context
            .dataDirectory()
            .resolve("loam")
            .resolve(Hashes.sha256(name, name.length).substring(0, 16) + ".journal");
  }

  @Override
  public final String location() {
    return location;
  }

  @Override
  public final Protection protection() {
    return protection;
  }

  @Override
  public final Path journal() {
    return journal;
  }

  @Override
  public final boolean isRemote() {
    return true;
  }

  /** The default workspace, and then the others in order. A name with a slash is a folder's. */
  public static List<String> workspaces(Stream<String> found) {
    return Stream.concat(
            Stream.of(Backend.DEFAULT_WORKSPACE),
            found.filter(name -> !name.isEmpty() && !name.contains("/")).sorted(NameMap.ORDER))
        .distinct()
        .toList();
  }

  /** What the peers store to make a workspace exist. */
  public static byte[] emptyState(Protection protection) {
    Snapshot empty =
        new Snapshot(State.EMPTY, UUID.randomUUID().toString(), 1, Product.COMPATIBLE_VERSION);
    return protection.seal(StateWriter.write(empty), empty);
  }

  /**
   * Takes a lock by a conditional write, as {@link #tryLock} does. Finding its own lock means that
   * an earlier try succeeded and the answer was lost; finding none, that the holder has just left.
   */
  protected static @Nullable LockInfo take(
      LockInfo mine, BooleanSupplier create, Supplier<@Nullable LockInfo> holder) {
    for (int tries = 0; tries < 3; tries++) {
      if (create.getAsBoolean()) {
        return null;
      }
      LockInfo found = holder.get();
      if (found != null) {
        return found.id().equals(mine.id()) ? null : found;
      }
    }
    return LockInfo.ANONYMOUS;
  }

  /** Throws unless there is a lock and it has this id. */
  protected final void requireHolder(@Nullable LockInfo holder, String id) {
    if (holder == null) {
      throw new DiagnosticException(
          "The state is not locked", "There is no lock on " + location + ".");
    }
    if (!holder.id().isEmpty() && !holder.id().equals(id)) {
      throw new DiagnosticException(
          "The lock has another ID", location + " is held by:\n" + holder.describe());
    }
  }
}
