package dev.loam.model.plan;

import dev.loam.values.NameMap;

/**
 * What a run's values depend on outside its files and its state.
 *
 * @param versions by a provider's source or a module's path
 * @param folders by the name or the function that gives them, such as {@code path.cwd}
 */
public record Footing(NameMap<String> versions, NameMap<String> folders) {
  public static final Footing NONE = new Footing(NameMap.of(), NameMap.of());
}
