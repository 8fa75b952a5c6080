package dev.loam.model.state;

import dev.loam.model.Bytes;
import dev.loam.values.NameMap;
import java.util.List;
import java.util.Map;

/**
 * What the objects of a state were made from, as salted digests. It only ever explains a plan.
 *
 * @param epochs the newest first. An object that an apply left out stays in an earlier one.
 */
public record Baseline(Bytes salt, List<Epoch> epochs) {
  public static final Baseline NONE = new Baseline(Bytes.EMPTY, List.of());

  /**
   * What one apply saw.
   *
   * @param complete whether it brought every object up to date
   * @param versions of providers and modules
   * @param digests from the digest of a name to that of what it stood for
   */
  public record Epoch(boolean complete, NameMap<String> versions, Map<Long, Long> digests) {}

  public boolean isEmpty() {
    return epochs.isEmpty();
  }
}
