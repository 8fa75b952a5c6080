package dev.loam.workers.root;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.storage.store.StateStore;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GuardedStoreTest {
  /** A method with a default would otherwise answer for the backend, unnoticed. */
  @Test
  void itPassesOnAllThatASessionAsks() {
    assertThat(Stream.of(GuardedStore.class.getDeclaredMethods()).map(Method::getName))
        .containsAll(
            Stream.of(StateStore.class.getDeclaredMethods())
                .map(Method::getName)
                .filter(name -> !List.of("fence", "isStillLocked", "prepareToClose").contains(name))
                .toList());
  }
}
