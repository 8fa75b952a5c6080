package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ResourceMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A test file's {@code provider} or {@code mock_provider} block.
 *
 * @param forEach absent for a mock, whose one block serves any key
 * @param mock absent for a real provider
 */
public record TestProvider(
    ProviderName name, Body body, @Nullable Expression forEach, @Nullable Mock mock, Range range) {
  /** {@code duringPlan} says that made-up values are known in the plan already. */
  public record Mock(boolean duringPlan, List<Defaults> defaults, List<StandIn> overrides) {}

  /** A {@code mock_resource} or {@code mock_data} block. */
  public record Defaults(
      ResourceMode mode, String type, @Nullable Expression values, boolean duringPlan) {}
}
