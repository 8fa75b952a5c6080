package dev.loam.views.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.ResourceName;
import dev.loam.model.event.Event;
import dev.loam.values.Value;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class HeartbeatTest {
  @Test
  void reportsOnlyWhatIsStillRunning() throws InterruptedException {
    BlockingQueue<String> beats = new LinkedBlockingQueue<>();
    try (Heartbeat heartbeat =
        new Heartbeat(Duration.ofMillis(5), (event, _) -> beats.add(event.address().toString()))) {
      heartbeat.on(new Event.Started(address("quick"), Event.Operation.CREATE, Value.NULL));
      heartbeat.on(new Event.Started(address("slow"), Event.Operation.CREATE, Value.NULL));
      heartbeat.on(
          new Event.Finished(address("quick"), Event.Operation.CREATE, Value.NULL, Duration.ZERO));
      beats.clear();
      for (int i = 0; i < 3; i++) {
        assertThat(beats.poll(1, TimeUnit.MINUTES)).isEqualTo("a_b.slow");
      }
    }
  }

  private static ObjectAddress address(String name) {
    return new ResourceAddress(
            ModuleInstance.ROOT, new ResourceName(ResourceMode.MANAGED, "a_b", name))
        .instance(InstanceKey.NONE)
        .current();
  }
}
