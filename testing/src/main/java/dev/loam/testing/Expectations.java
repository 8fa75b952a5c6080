package dev.loam.testing;

import dev.loam.config.graph.Reference;
import dev.loam.config.tree.CheckBlock;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.TestRun;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ResourceName;
import dev.loam.model.state.CheckResult;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sorts the diagnostics of a plan or an apply by a run's {@code expect_failures}. */
final class Expectations {
  private final List<Traversal> expected;
  private final Configuration configuration;

  /** The check block that an address is, or stands in. */
  private final Map<String, String> checkOf = new HashMap<>();

  private final Set<String> failed = new HashSet<>();

  Expectations(TestRun run, Configuration configuration, List<CheckResult> results) {
    expected = run.expectedFailures();
    this.configuration = configuration;
    for (CheckResult result : results) {
      for (CheckResult.Instance instance : result.instances()) {
        if (instance.status() == CheckResult.Status.FAIL
            || instance.status() == CheckResult.Status.ERROR) {
          failed.add(result.address(instance));
        }
        if (result.kind() == CheckResult.Kind.CHECK) {
          checkOf.put(result.address(instance), result.address(instance));
          dataOf(result)
              .ifPresent(
                  data -> checkOf.put(instance.module().qualify(data), result.address(instance)));
        }
      }
    }
  }

  private Optional<ResourceName> dataOf(CheckResult result) {
    return Optional.ofNullable(
            configuration
                .module(result.module())
                .checks()
                .get(result.name().substring("check.".length())))
        .map(CheckBlock::data);
  }

  /** An error for each entry that names nothing which has conditions. */
  static List<Diagnostic> mistakes(TestRun run) {
    return run.expectedFailures().stream()
        .filter(written -> subject(written) == null)
        .map(written ->
            Diagnostic.error(
                "Invalid expect_failures",
                "Only the tested module's own variables, outputs, resources, data sources and"
                    + " checks have conditions that can fail.",
                written.range()))
        .toList();
  }

  /** The address that an entry starts with. Any attributes after it make no difference. */
  private static @Nullable String subject(Traversal written) {
    return switch (Reference.parse(written)) {
      case Reference.ToVariable(String name) -> "var." + name;
      case Reference.ToResource resource when !written.root().equals("run") ->
          resource.key() == null || Set.of("output", "check").contains(written.root())
              ? resource.name().toString()
              : resource.name().toString() + resource.key();
      default -> null;
    };
  }

  boolean isAboutCheck(Diagnostic diagnostic) {
    return checkOf.containsKey(diagnostic.address());
  }

  /** Those that were not expected. A check block only warns elsewhere, but fails a test. */
  List<Diagnostic> unexpected(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .filter(diagnostic -> expected.stream().noneMatch(each -> matches(each, diagnostic)))
        .map(diagnostic ->
            isAboutCheck(diagnostic)
                ? Diagnostic.error(diagnostic.summary(), diagnostic.detail(), diagnostic.range())
                    .withFacts(diagnostic.facts())
                    .withAddress(diagnostic.address())
                : diagnostic)
        .toList();
  }

  /** An error for each expected failure that did not come. */
  List<Diagnostic> missing(List<Diagnostic> diagnostics) {
    return expected.stream()
        .filter(each -> diagnostics.stream().noneMatch(diagnostic -> matches(each, diagnostic)))
        .map(each ->
            Diagnostic.error(
                "Expected failure did not happen",
                "No condition of " + each + " failed.",
                each.range()))
        .toList();
  }

  /** Explains why an expected failure is an error after all. */
  List<Diagnostic> beforeApply(List<Diagnostic> diagnostics) {
    return expected.stream()
        .filter(each ->
            diagnostics.stream()
                .anyMatch(diagnostic -> diagnostic.isError() && matches(each, diagnostic)))
        .map(each ->
            Diagnostic.warning(
                "Expected failure came before the apply",
                each
                    + " failed while planning, so nothing could be applied. To test for that, use"
                    + " command = plan."))
        .toList();
  }

  private boolean matches(Traversal each, Diagnostic diagnostic) {
    String address =
        isAboutCheck(diagnostic)
            ? checkOf.get(diagnostic.address())
            : failed.contains(diagnostic.address()) ? diagnostic.address() : null;
    String subject = subject(each);
    return address != null && (address.equals(subject) || address.startsWith(subject + "["));
  }
}
