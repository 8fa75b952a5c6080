package dev.loam.model.state;

import java.util.Comparator;
import java.util.List;

/**
 * An object that exists and that the state lacks, beside the arguments that are being looked for.
 *
 * @param agreeing the names of the arguments that it bears out
 */
public record Sighting(
    String displayName, List<String> agreeing, List<String> differing, String importBlock) {
  public static final Comparator<Sighting> LIKELIEST_FIRST =
      Comparator.comparing((Sighting each) -> !each.matches())
          .thenComparingInt(each -> each.differing.size() - each.agreeing.size());

  public boolean matches() {
    return differing.isEmpty() && !agreeing.isEmpty();
  }
}
