package dev.loam.storage.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.run.Log;
import dev.loam.model.state.Baseline;
import dev.loam.model.state.Snapshot;
import dev.loam.storage.disk.Disk;
import dev.loam.storage.format.BaselineJson;
import dev.loam.storage.format.JsonReader;
import dev.loam.storage.store.Shelf;
import dev.loam.storage.store.StateStore;
import dev.loam.values.codec.Hashes;
import dev.loam.values.codec.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a state's baseline where its journal is: in the store if that takes it, or else in the
 * folder. A run is as good without one, so every failure here is only logged.
 */
final class BaselineKeeper {
  private final StateStore store;
  private final Disk disk;
  private final Log log;
  private final Path file;
  private final @Nullable Shelf shelf;
  private final @Nullable Snapshot opened;
  private boolean inStore;
  private @Nullable Baseline known;

  /** {@code inStore} is what the journal's listing showed, so that no request is made in vain. */
  BaselineKeeper(StateStore store, Disk disk, Log log, @Nullable Snapshot opened, boolean inStore) {
    this.store = store;
    this.disk = disk;
    this.log = log;
    this.opened = opened;
    this.inStore = inStore;
    shelf = store.shelf();
    file =
        store
            .journal()
            .resolveSibling(
                String.valueOf(store.journal().getFileName()).replaceFirst("journal$", "evidence"));
  }

  /** The one last written, or else the one that describes the state as it was opened. */
  synchronized Baseline read() {
    if (known == null) {
      Baseline shared =
          inStore && shelf != null
              ? fitting(() -> shelf.blobs().get(shelf.prefix() + Shelf.EVIDENCE))
              : Baseline.NONE;
      known = shared.isEmpty() ? fitting(() -> disk.read(file)) : shared;
    }
    return known;
  }

  private Baseline fitting(Callable<byte @Nullable []> source) {
    try {
      if (opened != null && source.call() instanceof byte[] bytes) {
        BaselineJson.Tied found =
            JsonReader.read(store.protection().open(bytes, "The evidence"), BaselineJson::read);
        if (found.tie().equals(tie(found.baseline(), opened))) {
          return found.baseline();
        }
        log.debug(() -> "the evidence describes another state");
      }
    } catch (Exception e) {
      failed("read", e);
    }
    return Baseline.NONE;
  }

  /** Starts working a baseline out, so that this overlaps with storing the state. */
  Supplier<Baseline> prepare(Supplier<Baseline> work) {
    return CompletableFuture.supplyAsync(
                () -> {
                  long started = System.nanoTime();
                  Baseline baseline = work.get();
                  log.debug(() ->
                      "worked the evidence out in "
                          + (System.nanoTime() - started) / 1_000_000
                          + " ms");
                  return baseline;
                },
                Thread::startVirtualThread)
            .exceptionally(e -> {
              failed("work out", e);
              return Baseline.NONE;
            })
        ::join;
  }

  /** An empty baseline removes what is there. */
  synchronized void write(Baseline baseline, Snapshot snapshot, boolean sharing) {
    known = baseline;
    try {
      byte[] bytes = baseline.isEmpty() ? null : seal(baseline, snapshot);
      if ((sharing && share(baseline, snapshot, bytes)) || bytes == null) {
        disk.delete(file);
      } else {
        // Not synced: what a loss of power tears does not parse, and so counts as missing.
        try (Disk.File open = disk.open(file)) {
          open.truncate(0);
          open.write(0, bytes);
        }
      }
    } catch (IOException | RuntimeException e) {
      failed("write", e);
    }
  }

  private boolean share(Baseline baseline, Snapshot snapshot, byte @Nullable [] whole) {
    if (shelf == null) {
      return false;
    }
    String name = shelf.prefix() + Shelf.EVIDENCE;
    try {
      byte[] bytes =
          whole != null && whole.length > shelf.largest()
              ? seal(new Baseline(baseline.salt(), baseline.epochs().subList(0, 1)), snapshot)
              : whole;
      if (bytes == null || bytes.length > shelf.largest()) {
        if (inStore) {
          shelf.blobs().delete(name);
        }
        inStore = false;
      } else {
        if (inStore) {
          shelf.blobs().overwrite(name, bytes);
        } else {
          shelf.blobs().put(name, bytes);
        }
        inStore = true;
      }
      return inStore;
    } catch (RuntimeException e) {
      failed("share", e);
      return false;
    }
  }

  private byte[] seal(Baseline baseline, Snapshot snapshot) {
    BaselineJson.Tied tied = new BaselineJson.Tied(baseline, tie(baseline, snapshot));
    return store.protection().seal(Json.bytes(out -> BaselineJson.write(out, tied)), _ -> {});
  }

  /** The serial alone would miss a state that was edited by hand, or restored and written again. */
  private static String tie(Baseline baseline, Snapshot snapshot) {
    MessageDigest digest = Hashes.start("SHA-256");
    digest.update(baseline.salt().array());
    digest.update((snapshot.lineage() + " " + snapshot.serial()).getBytes(UTF_8));
    snapshot
        .state()
        .objects()
        .values()
        .forEach(object -> {
          if (object.sensitivePaths().isEmpty()) {
            digest.update(object.attributes().array());
          }
        });
    return HexFormat.of().formatHex(digest.digest());
  }

  private void failed(String verb, Throwable cause) {
    log.debug(() -> "cannot " + verb + " the evidence: " + cause);
  }
}
