package dev.loam.run.estate;

import static java.util.Objects.requireNonNull;

import dev.loam.config.load.LoadOptions;
import dev.loam.config.tree.Configuration;
import dev.loam.engine.explain.Explainer;
import dev.loam.engine.explain.OtherRoots;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.explain.Explanation;
import dev.loam.model.plan.Plan;
import dev.loam.model.schema.ProviderSchema;
import dev.loam.model.schema.Schemas;
import dev.loam.run.manifest.RootDescription;
import dev.loam.run.project.Project;
import dev.loam.run.work.EstateSite;
import dev.loam.run.work.RootPlan;
import dev.loam.run.work.RootSite;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An estate's plan as it is shown: with hidden values marked, and with causes that cross roots. For
 * one thread.
 */
public final class EstateReview {
  /** One root's plan, with all that showing it takes. */
  public record Part(
      Configuration configuration, Plan plan, Schemas schemas, LoadOptions.Early early) {}

  private final EstateSite site;
  private final Map<String, RootPlan> roots = new HashMap<>();
  private final Map<String, Part> parts = new HashMap<>();
  private final Map<String, Explainer> explainers = new HashMap<>();

  public EstateReview(EstatePlan plan, EstateSite site) {
    this.site = site;
    plan.roots().forEach(root -> roots.put(root.name(), root));
  }

  public Part part(RootPlan root) {
    return parts.computeIfAbsent(
        root.name(),
        _ -> {
          try (RootSite open = site.open(root.root())) {
            Project project = open.project();
            Configuration configuration = project.configuration(root.saved());
            Set<ProviderSource> sources = new HashSet<>(root.plan().prior().providers());
            root.plan().drift().forEach(change -> sources.add(change.provider().source()));
            root.plan().changes().forEach(change -> sources.add(change.provider().source()));
            configuration
                .modules()
                .values()
                .forEach(module ->
                    module.requirements().values().forEach(each -> sources.add(each.source())));
            Map<ProviderSource, ProviderSchema> schemas =
                sources.stream()
                    .collect(Collectors.toMap(source -> source, project.providers()::schema));
            return new Part(
                configuration,
                root.veil().over(root.plan()),
                source -> requireNonNull(schemas.get(source), "schema"),
                project.early());
          }
        });
  }

  /** Its files are named from the root's folder. */
  public Explainer explainer(RootPlan root) {
    if (!explainers.containsKey(root.name())) {
      Part part = part(root);
      explainers.put(
          root.name(),
          new Explainer(
              part.configuration(),
              part.plan(),
              part.schemas(),
              site.outer().secrets(),
              part.early(),
              new Beyond(root)));
    }
    return requireNonNull(explainers.get(root.name()));
  }

  /** The same, with files named from the estate's folder. */
  public static Explanation located(RootPlan root, Explanation explanation) {
    return explanation.in(root.name(), root.root()::locate);
  }

  private final class Beyond implements OtherRoots {
    private final RootPlan reader;

    Beyond(RootPlan reader) {
      this.reader = reader;
    }

    @Override
    public @Nullable Upstream ofLink(InstanceAddress link) {
      return reader.reads().stream()
          .filter(read -> read.reader().equals(link))
          .flatMap(read -> Stream.ofNullable(read.upstream()))
          .flatMap(name -> Stream.ofNullable(upstream(name, null)))
          .findFirst()
          .orElse(null);
    }

    @Override
    public List<Upstream> ofVariable(String name) {
      return reader.root().linked().stream()
          .filter(variable -> variable.name().equals(name))
          .flatMap(variable -> variable.sources().stream())
          .filter(source -> !reader.root().asStored().contains(source.root()))
          .flatMap(source -> Stream.ofNullable(upstream(source.root(), source.output())))
          .toList();
    }

    private @Nullable Upstream upstream(String name, @Nullable String output) {
      if (!(roots.get(name) instanceof RootPlan root)) {
        return null;
      }
      String way =
          site.directory()
              .resolve(reader.root().folder())
              .normalize()
              .relativize(site.directory().resolve(root.root().folder()).normalize())
              .toString();
      return new Upstream(name, output, explainer(root), RootDescription.of(way)::locate);
    }
  }
}
