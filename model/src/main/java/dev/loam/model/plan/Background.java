package dev.loam.model.plan;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.state.Baseline;
import dev.loam.model.state.State;
import dev.loam.values.NameMap;
import java.util.List;

/**
 * What a plan keeps only to explain itself.
 *
 * @param origins for each root variable that was set, where, in words that can follow "set"
 * @param formerResults the stored results of the data sources that now give others
 * @param diagnostics what planning reported, apart from unsettled attempts
 * @param baseline empty unless it was at hand and an explanation was wanted
 */
public record Background(
    NameMap<String> origins,
    State formerResults,
    List<Diagnostic> diagnostics,
    Footing footing,
    Baseline baseline) {
  public static final Background NONE = new Background(NameMap.of(), State.EMPTY);

  public Background(NameMap<String> origins, State formerResults) {
    this(origins, formerResults, List.of(), Footing.NONE, Baseline.NONE);
  }

  public Background with(List<Diagnostic> reported) {
    return new Background(origins, formerResults, reported, footing, baseline);
  }

  public Background with(Footing present, Baseline past) {
    return new Background(origins, formerResults, diagnostics, present, past);
  }
}
