package dev.loam.config.tree;

import dev.loam.hcl.syntax.Attribute;
import dev.loam.values.NameMap;
import java.util.List;
import java.util.SequencedMap;

/**
 * A {@code .tftest.hcl} file.
 *
 * @param declared its variable blocks
 * @param variables the arguments of its {@code variables} block
 */
public record TestFile(
    String name,
    NameMap<Variable> declared,
    NameMap<Attribute> variables,
    SequencedMap<ProviderName, TestProvider> providers,
    List<StandIn> overrides,
    List<TestRun> runs) {}
