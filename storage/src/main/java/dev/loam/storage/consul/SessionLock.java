package dev.loam.storage.consul;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.net.Urls;
import dev.loam.storage.remote.StoreAnswer;
import dev.loam.storage.store.LockInfo;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A lock that a Consul session holds for as long as it is renewed. Its ID is the session's. */
final class SessionLock {
  /** Consul's own client marks lock keys with this, and refuses any other key as a lock. */
  private static final String FLAGS = "flags=" + 0x2ddccbc058a50c18L;

  private static final String SESSION = "{\"Name\":\"loam\",\"TTL\":\"15s\",\"LockDelay\":\"5s\"}";
  private static final int RENEWAL_SECONDS = 5;

  private final Agent agent;
  private final String key;
  private final String infoKey;
  private final CountDownLatch closed = new CountDownLatch(1);
  private @Nullable String session;

  SessionLock(Agent agent, String folder) {
    this.agent = agent;
    key = folder + ".lock";
    infoKey = folder + ".lockinfo";
  }

  /** The key goes only while the dead session holds it, and then the lock is anyone's to take. */
  @Nullable LockInfo takeOver(String dead, LockInfo mine) {
    agent.deleteWhileLocked(key, dead);
    destroy(dead);
    return take(mine);
  }

  @Nullable LockInfo take(LockInfo mine) {
    String id =
        agent
            .send("PUT", "session/create", "", SESSION.getBytes(UTF_8))
            .json(in -> in.map(in::textOrSkip))
            .getOrDefault("ID", "");
    if (!agent.put(key, FLAGS + "&acquire=" + Urls.escape(id), new byte[0])) {
      destroy(id);
      return requireNonNullElse(holder(), LockInfo.ANONYMOUS);
    }
    session = id;
    Thread.ofPlatform().daemon().name("consul session").start(() -> renew(id));
    agent.put(infoKey, mine.withId(id).toJson());
    return null;
  }

  private void renew(String id) {
    try {
      while (!closed.await(RENEWAL_SECONDS, TimeUnit.SECONDS)) {
        try {
          agent.send("PUT", "session/renew/" + id, "", null).success();
        } catch (DiagnosticException e) {
          // The next renewal may be in time. If not, writing the state fails.
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  boolean isHeld() {
    return holdingSession().equals(session);
  }

  @Nullable LockInfo holder() {
    String id = holdingSession();
    if (id.isEmpty()) {
      return null;
    }
    // The description is written after the lock is taken, so it may be an earlier holder's.
    LockInfo info = LockInfo.fromJson(agent.get(infoKey));
    return info.id().equals(id) ? info : LockInfo.ANONYMOUS.withId(id);
  }

  private String holdingSession() {
    StoreAnswer reply = agent.send("GET", "kv/" + key, "consistent", null);
    return reply.status() == 404
        ? ""
        : reply
            .json(in -> in.list(() -> in.map(in::textOrSkip)).getFirst())
            .getOrDefault("Session", "");
  }

  void put(String name, byte[] content) {
    if (session == null) {
      agent.put(name, content);
    } else {
      agent.putWhileLocked(name, content, key, session);
    }
  }

  /** Deleting the key while the session lives spares the next run the lock delay. */
  void release(String id) {
    if (holdingSession().equals(id)) {
      agent.delete(infoKey);
      agent.delete(key);
    }
    destroy(id);
  }

  private void destroy(String id) {
    agent.send("PUT", "session/destroy/" + id, "", null).success();
  }

  void close() {
    closed.countDown();
    String id = session;
    session = null;
    if (id != null) {
      release(id);
    }
  }
}
