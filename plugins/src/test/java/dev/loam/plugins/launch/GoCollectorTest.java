package dev.loam.plugins.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class GoCollectorTest {
  private static final long SMALL = 20 << 20;
  private static final long AMPLE = 2L << 30;

  @Test
  void aSmallProviderCollectsRarelyUpToALimit() {
    assertThat(GoCollector.settings(Map.of(), SMALL, AMPLE))
        .isEqualTo(Map.of("GOGC", "800", "GOMEMLIMIT", "2147483648"));
  }

  @Test
  void aLargeProviderGetsLessRoom() {
    assertThat(GoCollector.settings(Map.of(), 700 << 20, AMPLE)).isEqualTo(Map.of("GOGC", "200"));
  }

  @Test
  void aSmallMachineKeepsTheDefaults() {
    assertThat(GoCollector.settings(Map.of(), SMALL, 1L << 30)).isEmpty();
  }

  @Test
  void eitherSettingOfTheUsersLeavesBothAlone() {
    assertThat(GoCollector.settings(Map.of("GOGC", "50"), SMALL, AMPLE)).isEmpty();
    assertThat(GoCollector.settings(Map.of("GOMEMLIMIT", "1GiB"), SMALL, AMPLE)).isEmpty();
  }
}
