package dev.loam.model.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.model.Bytes;
import dev.loam.values.Type;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredAttributesTest {
  private static final Type ITEM = Type.object(Map.of("n", Type.NUMBER));
  private static final Type TYPE =
      Type.object(
          Map.of("any", Type.ANY, "list", Type.list(ITEM), "map", Type.map(Type.set(ITEM))));

  private static final String KEPT =
      """
      {@0"any":{"gone":[{"x":1}]},"list":[{"n":1.50},null,{@1"n":2}],"map":{"gone":[{@2"n":3}]}}\
      """;

  @ParameterizedTest
  @ValueSource(strings = {"nowhere", "@0", "@1", "@2"})
  void whatTheTypeLacksIsDroppedAtAnyDepth(String place) {
    String stored = KEPT.replace(place, "\"gone\":{\"n\":[1]},").replaceAll("@\\d", "");
    Bytes pruned = StoredAttributes.prune(Bytes.wrap(stored.getBytes(UTF_8)), TYPE);
    assertThat(new String(pruned.array(), UTF_8)).isEqualTo(KEPT.replaceAll("@\\d", ""));
  }
}
