package dev.loam.storage.consul;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Bytes;
import dev.loam.net.ServiceSettings;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.format.JsonReader;
import dev.loam.storage.remote.RemoteStore;
import dev.loam.storage.remote.StoreCompression;
import dev.loam.storage.store.BackendType;
import dev.loam.storage.store.LockInfo;
import dev.loam.storage.store.Shelf;
import dev.loam.values.codec.Hashes;
import dev.loam.values.codec.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One state under a key. A large one is cut into chunks, which the key then lists. */
final class ConsulStore extends RemoteStore {
  private final Agent agent;
  private final String key;
  private final String folder;
  private final boolean compresses;
  private final @Nullable SessionLock lock;

  ConsulStore(BackendType.Context context, ServiceSettings settings, Agent agent, String key) {
    super(context, agent.server(), "the Consul key " + key);
    this.agent = agent;
    this.key = key;
    folder = key.replaceFirst("/+$", "") + "/";
    compresses = settings.flag("gzip");
    lock = settings.flagOr(true, "lock") ? new SessionLock(agent, folder) : null;
  }

  @Override
  public Shelf shelf() {
    return new Shelf(agent, folder + Shelf.SUFFIX, Agent.LARGEST);
  }

  @Override
  public boolean hasLock() {
    return lock != null;
  }

  @Override
  public @Nullable LockInfo tryLock(LockInfo mine) {
    return lock == null ? null : lock.take(mine);
  }

  @Override
  public @Nullable LockInfo takeOver(LockInfo dead, LockInfo mine) {
    return requireNonNull(lock).takeOver(dead.id(), mine);
  }

  @Override
  public boolean isStillLocked() {
    return lock == null || lock.isHeld();
  }

  @Override
  public void forceUnlock(String id) {
    requireHolder(lock == null ? null : lock.holder(), id);
    requireNonNull(lock).release(id);
  }

  @Override
  public byte @Nullable [] read() {
    byte[] stored = agent.get(key);
    if (stored == null) {
      return null;
    }
    List<String> chunks = chunksOf(stored);
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (String chunk : chunks) {
      byte[] part = agent.get(chunk);
      if (part == null) {
        throw damaged("its part " + chunk + " is missing");
      }
      joined.writeBytes(part);
    }
    byte[] content = chunks.isEmpty() ? stored : joined.toByteArray();
    if (content.length == 0 || content[0] != 0x1f) {
      return content;
    }
    try {
      return StoreCompression.expand(content);
    } catch (IOException e) {
      throw damaged("it cannot be decompressed");
    }
  }

  private DiagnosticException damaged(String reason) {
    return new DiagnosticException(
        "The state is damaged",
        location()
            + " cannot be used because "
            + reason
            + ". Unless a run is writing it now, restore it from a snapshot of Consul.");
  }

  /** Empty for anything but a list of chunks. */
  private static List<String> chunksOf(byte @Nullable [] stored) {
    try {
      Bytes chunks =
          stored == null ? null : JsonReader.read(stored, in -> in.map(in::raw)).get("chunks");
      return chunks == null ? List.of() : JsonReader.read(chunks.array(), in -> in.list(in::text));
    } catch (FormatException e) {
      return List.of();
    }
  }

  @Override
  public void write(byte[] snapshot) {
    Set<String> stale = new HashSet<>(chunksOf(agent.get(key)));
    byte[] payload = compresses ? StoreCompression.compress(snapshot) : snapshot;
    if (payload.length > Agent.LARGEST) {
      String hash = HexFormat.of().formatHex(Hashes.md5(snapshot));
      List<String> chunks = new ArrayList<>();
      for (int start = 0; start < payload.length; start += Agent.LARGEST) {
        chunks.add(folder + "tfstate." + hash + "/" + chunks.size());
        agent.put(
            chunks.getLast(),
            Arrays.copyOfRange(payload, start, Math.min(payload.length, start + Agent.LARGEST)));
      }
      chunks.forEach(stale::remove);
      payload =
          Json.bytes(out -> {
            out.writeStartObject().writeArrayPropertyStart("chunks");
            chunks.forEach(out::writeString);
            out.writeEndArray().writeStringProperty("current-hash", hash).writeEndObject();
          });
    }
    if (lock == null) {
      agent.put(key, payload);
    } else {
      lock.put(key, payload);
    }
    stale.forEach(agent::delete);
  }

  void delete() {
    List<String> chunks = chunksOf(agent.get(key));
    agent.delete(key);
    chunks.forEach(agent::delete);
    shelf().empty();
  }

  @Override
  public void close() {
    if (lock != null) {
      lock.close();
    }
  }
}
