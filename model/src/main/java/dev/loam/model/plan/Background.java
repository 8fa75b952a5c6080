package dev.loam.model.plan;

import dev.loam.model.address.InstanceAddress;
import dev.loam.values.NameMap;
import java.util.List;

/**
 * What a plan keeps only to explain itself.
 *
 * @param origins for each root variable that was set, where, in words that can follow "set"
 * @param changedData the data sources whose results differ from those that were stored
 */
public record Background(NameMap<String> origins, List<InstanceAddress> changedData) {
  public static final Background NONE = new Background(NameMap.of(), List.of());
}
