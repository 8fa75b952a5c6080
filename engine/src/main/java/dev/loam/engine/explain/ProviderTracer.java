package dev.loam.engine.explain;

import static java.util.Objects.requireNonNull;

import dev.loam.config.decode.BodyExpression;
import dev.loam.config.tree.ProviderBlock;
import dev.loam.config.tree.Repetition;
import dev.loam.engine.baseline.FactNames;
import dev.loam.engine.baseline.Past.Verdict;
import dev.loam.engine.sketch.Sketch;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.explain.Explanation.Kind;
import dev.loam.model.explain.Explanation.Root;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.ResourceChange;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says what has changed about the provider of an object. */
record ProviderTracer(Tracer tracer) {
  /** The attributes that gather an object's own entries and those of a setting of its provider. */
  private static final Map<String, String> GATHERING =
      Map.of(
          "tags_all",
          "default_tags",
          "terraform_labels",
          "default_labels",
          "effective_labels",
          "default_labels");

  /** Such settings are renewed all the time, and say who asks, not where. */
  private static final Pattern CREDENTIAL =
      Pattern.compile("token|secret|password|key|certificate|credential");

  /** The setting that an attribute is likely to be filled in from. */
  static String settingFor(String attribute) {
    return GATHERING.getOrDefault(attribute.equals("tags") ? "tags_all" : attribute, attribute);
  }

  @Nullable Root upgrade(ProviderSource source) {
    return tracer.newVersion(source) instanceof String versions
        ? new Root(
            Kind.PROVIDER, "a new version of the provider " + source.display() + versions, null)
        : null;
  }

  /** Traces one of its settings, which need not be written any more. */
  Leads setting(ProviderAddress address, String name) {
    return tracer.names.once(
        address + " " + name,
        Demand.WHOLE,
        () -> {
          PlanIndex index = tracer.index;
          ProviderBlock block = index.configuration.provider(address);
          String fact = FactNames.text(address.configuration());
          Root edit =
              new Root(
                  Kind.PROVIDER,
                  "an edit to "
                      + name
                      + " in the configuration of the provider "
                      + (block == null ? address.source().type() : block.name()),
                  block == null ? null : block.range());
          Leads leads = new Leads();
          if (block == null || !block.hasSettings()) {
            Range nowhere = new Range(new SourceFile("", ""), 0, 0);
            leads.add(
                tracer.past.has(fact)
                    ? tracer
                        .past
                        .read(
                            BodyExpression.object(Map.of(), nowhere), tracer.past.text(fact), name)
                        .verdict()
                    : Verdict.SAME,
                edit);
          } else if (tracer.past.isKnown() && !tracer.past.has(fact)) {
            leads.add(written(address).contains(name) ? Verdict.CHANGED : Verdict.SAME, edit);
          } else if (index.planned.module(ModuleInstance.unkeyed(address.module()))
              instanceof Sketch module) {
            Scope scope =
                block.forEach() == null
                    ? module.scope()
                    : index.planned.scope(
                        module, new Repetition.ForEach(block.forEach()), address.key());
            leads.addAll(
                tracer.trace(
                    new EvaluationSite(module, scope, edit, Map.of()),
                    index.texts.of(block),
                    fact,
                    Demand.WHOLE.under(List.of(name))));
          }
          return leads.after("The provider's configuration has a say in it", edit.range());
        });
  }

  private Set<String> written(ProviderAddress address) {
    PlanIndex index = tracer.index;
    return index.configuration.provider(address) instanceof ProviderBlock block
            && block.hasSettings()
        ? requireNonNull(index.texts.trees().items(index.texts.of(block))).keySet()
        : Set.of();
  }

  /**
   * What is known to have changed in the provider's version, or in the settings that are wanted.
   */
  private Leads changes(ProviderAddress address, Predicate<String> wanted) {
    Leads leads = new Leads();
    if (upgrade(address.source()) instanceof Root upgrade) {
      leads.add(Verdict.CHANGED, upgrade);
    }
    if (tracer.past.isKnown()) {
      for (String name : tracer.index.settings(address.source())) {
        if (wanted.test(name)) {
          leads.addAll(setting(address, name).onlySure());
        }
      }
    }
    return leads;
  }

  /** What may make the provider read the same world differently. */
  Leads otherView(ProviderAddress address) {
    Leads leads = new Leads();
    leads.addAll(
        tracer.names.once(
            address + " reading",
            Demand.WHOLE,
            () ->
                changes(
                    address,
                    name -> !GATHERING.containsValue(name) && !CREDENTIAL.matcher(name).find())));
    leads.drop(answer -> answer instanceof Answer.Final end && end.root().kind() == Kind.FUNCTION);
    return leads;
  }

  /** A provider that now looks in another region, say, also finds objects changed or gone. */
  Answer drift(ResourceChange drift) {
    Range place = tracer.index.place(drift.address().instance());
    Answer outside =
        Answer.root(
            Kind.DRIFT,
            "drift: "
                + drift.address()
                + " was "
                + (drift.action() == Action.DELETE ? "deleted" : "changed")
                + " outside loam",
            place);
    Leads rivals = otherView(drift.provider());
    if (!rivals.isSure()) {
      return outside;
    }
    Leads all = Leads.of(outside);
    all.addAll(rivals);
    return all.doubt(place);
  }
}
