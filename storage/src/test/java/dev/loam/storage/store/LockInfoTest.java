package dev.loam.storage.store;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LockInfoTest {
  @Test
  void onlyThisUsersMissingProcessIsProvablyDead() {
    LockInfo live = LockInfo.create("test", "");
    // Above the highest number that Linux gives a process.
    String missing = live.info().replaceFirst("\\d+", "999999999");

    assertThat(live.isProvablyDead()).isFalse();
    assertThat(new LockInfo("1", "", missing, live.who(), "", "", "").isProvablyDead()).isTrue();
    assertThat(new LockInfo("1", "", missing, "other-" + live.who(), "", "", "").isProvablyDead())
        .isFalse();
  }
}
