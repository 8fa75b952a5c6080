package dev.loam.plugins;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Work that starts at once on its own thread. Whoever asks for its result waits, and gets its
 * failure.
 */
final class BackgroundWork<T> {
  private final CompletableFuture<T> result = new CompletableFuture<>();

  BackgroundWork(Supplier<T> work) {
    // Not virtual: this work initialises many classes at once, which would hold up every carrier.
    Thread.ofPlatform()
        .daemon()
        .name("provider")
        .start(() -> {
          try {
            result.complete(work.get());
          } catch (RuntimeException | Error e) {
            result.completeExceptionally(e);
          }
        });
  }

  T get() {
    try {
      return result.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Runs the action when the work has succeeded, which may be now. */
  void whenReady(Consumer<T> action) {
    var _ = result.thenAccept(action);
  }

  /** Runs the action when the work has ended either way, which may be now. */
  void whenOver(Runnable action) {
    var _ = result.whenComplete((_, _) -> action.run());
  }
}
