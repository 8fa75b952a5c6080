package dev.loam.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RenewingTest {
  private static String second(Instant expiry) throws IOException {
    AtomicInteger count = new AtomicInteger();
    Renewing<BearerToken> tokens =
        new Renewing<>(() -> new BearerToken("t" + count.incrementAndGet(), expiry));
    tokens.get();
    return tokens.get().text();
  }

  @Test
  void onlyACredentialAtItsEndIsAskedForAgain() throws IOException {
    assertThat(second(null)).isEqualTo("t1");
    assertThat(second(Instant.now().plusSeconds(240))).isEqualTo("t1");
    assertThat(second(Instant.now().minusSeconds(1))).isEqualTo("t2");
  }
}
