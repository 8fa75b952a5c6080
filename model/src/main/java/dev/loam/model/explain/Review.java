package dev.loam.model.explain;

import dev.loam.model.address.ConfigResource;
import dev.loam.model.plan.Plan;
import java.util.List;
import java.util.SequencedMap;

/**
 * A plan as a reviewer needs it.
 *
 * @param explanations one for each change
 * @param dependencies for each block that changes, the nearest changing ones that it waits for;
 *     each key comes after those that it names
 */
public record Review(
    Plan plan,
    List<Explanation> explanations,
    SequencedMap<ConfigResource, List<ConfigResource>> dependencies) {}
