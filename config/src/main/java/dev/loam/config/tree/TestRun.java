package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.Target;
import dev.loam.values.NameMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A test file's {@code run} block.
 *
 * @param module the module to run instead of the root module
 * @param stateKey runs with the same key share a state
 * @param providers empty to pass them all
 */
public record TestRun(
    String name,
    boolean applies,
    Options options,
    @Nullable ModuleCall module,
    String stateKey,
    boolean parallel,
    NameMap<Attribute> variables,
    List<Passed> providers,
    List<StandIn> overrides,
    List<Condition> assertions,
    List<Traversal> expectedFailures,
    Range range) {
  /** An entry of the {@code providers} argument. The key picks one instance of several. */
  public record Passed(
      ProviderName inModule, ProviderName inFile, @Nullable Expression key, Range range) {}

  /** The {@code plan_options} block. */
  public record Options(
      boolean refreshOnly, boolean refresh, List<Target> targets, List<InstanceAddress> replace) {
    public static final Options DEFAULT = new Options(false, true, List.of(), List.of());
  }
}
