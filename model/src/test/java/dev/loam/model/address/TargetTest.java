package dev.loam.model.address;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TargetTest {
  @Test
  void theEnclosingTargetsAreExactlyThoseThatContainAnInstance() {
    List<String> keys = List.of("", "[0]", "[\"k\"]");
    List<String> modules = new ArrayList<>();
    for (String outer : keys) {
      modules.add("module.a" + outer);
      keys.forEach(inner -> modules.add("module.a" + outer + ".module.b" + inner));
    }
    List<Target> targets = new ArrayList<>(modules.stream().map(Addresses::target).toList());
    for (String key : keys) {
      targets.add(Addresses.target("t.n" + key));
      modules.forEach(module -> targets.add(Addresses.target(module + ".t.n" + key)));
    }
    for (Target each : targets) {
      if (each.instance() instanceof InstanceAddress instance) {
        assertThat(Target.enclosing(instance))
            .as("%s", instance)
            .hasSameElementsAs(
                targets.stream().filter(target -> target.contains(instance)).toList());
      }
    }
  }
}
