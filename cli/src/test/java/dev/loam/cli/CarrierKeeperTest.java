package dev.loam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CarrierKeeperTest {
  /** In a JVM of its own, since the deadlock would stop every other test's threads too. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void threadsThatWaitForAClassCannotStarveTheOneThatItWaitsFor(int carriers) throws Exception {
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djdk.virtualThreadScheduler.parallelism=" + carriers,
                "-cp",
                System.getProperty("java.class.path"),
                Deadlock.class.getName())
            .start();
    try {
      assertThat(java.waitFor(2, TimeUnit.MINUTES)).isTrue();
      assertThat(java.exitValue()).isZero();
    } finally {
      java.destroyForcibly();
    }
  }

  static final class Deadlock {
    static final CountDownLatch ARRIVED = new CountDownLatch(20);
    static final CompletableFuture<String> ANSWER = new CompletableFuture<>();

    public static void main(String[] arguments) throws InterruptedException {
      CarrierKeeper.start();
      for (long left = ARRIVED.getCount(); left > 0; left--) {
        Thread.startVirtualThread(() -> {
          ARRIVED.countDown();
          Waiting.use();
        });
      }
      ARRIVED.await();
      Thread.startVirtualThread(() -> ANSWER.complete("done")).join();
      Waiting.use();
    }
  }

  static final class Waiting {
    static {
      var _ = Deadlock.ANSWER.join();
    }

    static void use() {}
  }
}
