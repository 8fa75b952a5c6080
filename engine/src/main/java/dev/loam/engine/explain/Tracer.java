package dev.loam.engine.explain;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.graph.Reference;
import dev.loam.config.tree.Local;
import dev.loam.config.tree.ModuleCall;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Output;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.config.tree.Variable;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.explain.Explanation;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.ResourceChange;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows references back from a value that changes, to the nearest object that changes too. */
final class Tracer {
  /** A reference whose key is computed may mean any instance, of which this many are looked at. */
  private static final int MOST_CANDIDATES = 20;

  private static final String OWN_KEY = "\\[\\s*(count\\.index|each\\.key)\\s*]";

  private final PlanIndex index;
  private final boolean unknown;
  private final Suspects suspects;
  private final Deque<Lead> open = new ArrayDeque<>();
  private final Set<List<Object>> seen = new HashSet<>();

  /**
   * {@code before} and {@code after} are the unmarked values to account for, where there are any.
   */
  Tracer(PlanIndex index, @Nullable Value before, @Nullable Value after, boolean unknown) {
    this.index = index;
    this.unknown = unknown;
    suspects = new Suspects(index.readings, before, after);
  }

  /** {@code edited} names what was edited, should nothing else turn out to be the cause. */
  Answer trace(Lead first, String edited) {
    open.add(first);
    while (!open.isEmpty()) {
      Lead lead = open.remove();
      suspects.functions(lead, unknown);
      for (Traversal reference : lead.references()) {
        if (follow(lead, reference) instanceof Answer answer) {
          return answer.after(lead.steps());
        }
      }
    }
    return suspects.verdict(edited, first.range());
  }

  /** Starts from a part of a root output. */
  Answer trace(Output output, List<ValuePath.Step> rest) {
    Lead first =
        Lead.start(
            ModuleInstance.ROOT,
            InstanceKey.NONE,
            new Repetition.Single(),
            List.of(),
            output.expression().range());
    visit(
        first,
        "output." + output.name(),
        ModuleInstance.ROOT,
        InstanceKey.NONE,
        null,
        output.expression(),
        rest);
    return trace(first, "output." + output.name());
  }

  /** {@code rest} starts at the data source, and names the output unless a whole is used. */
  private @Nullable Answer link(
      Lead lead, OtherRoots.Upstream upstream, List<ValuePath.Step> rest, Range use) {
    return rest.size() > 1
            && ValuePath.keyOf(rest.getFirst()).equals(Value.of("outputs"))
            && ValuePath.keyOf(rest.get(1)) instanceof StringValue(String output)
        ? Crossing.follow(upstream, output, rest.subList(2, rest.size()), unknown, use)
        : Crossing.followAny(
            upstream, mentioned(lead, upstream.explainer().outputs(), name -> name), unknown, use);
  }

  private @Nullable Answer linkedVariable(String name, Range use) {
    return index.others.ofVariable(name).stream()
        .flatMap(upstream ->
            Stream.ofNullable(
                Crossing.followAny(
                    upstream,
                    upstream.output() instanceof String output
                        ? List.of(output)
                        : upstream.explainer().outputs(),
                    unknown,
                    use)))
        .findFirst()
        .orElse(null);
  }

  private @Nullable Answer follow(Lead lead, Traversal reference) {
    ModuleInstance module = lead.module();
    ModuleConfig config = index.configuration.module(module.path());
    switch (Reference.parse(reference)) {
      case Reference.ToResource resource -> {
        return resource(lead, reference, resource);
      }
      case Reference.ToLocal(String name) when config.locals().get(name) instanceof Local local ->
          visit(
              lead,
              module.qualify("local." + name),
              module,
              InstanceKey.NONE,
              null,
              local.expression(),
              rest(lead, reference, 1));
      case Reference.ToVariable(String name)
          when module.isRoot()
              && linkedVariable(name, reference.range()) instanceof Answer answer -> {
        return answer;
      }
      case Reference.ToVariable(String name)
          when config.variables().get(name) instanceof Variable variable ->
          variable(lead, variable, rest(lead, reference, 1));
      case Reference.ToModule call when config.calls().containsKey(call.call()) ->
          outputs(lead, reference, call);
      case Reference.ToContext(String object, String attribute)
          when object.equals("each")
              && attribute.equals("value")
              && lead.each() instanceof Expression each ->
          visit(
              lead,
              "for_each",
              module,
              InstanceKey.NONE,
              null,
              each,
              Stream.concat(
                      Stream.of(new ValuePath.Index(lead.key().value())),
                      rest(lead, reference, 1).stream())
                  .toList());
      default -> {}
    }
    return null;
  }

  private void variable(Lead lead, Variable variable, List<ValuePath.Step> rest) {
    ModuleInstance module = lead.module();
    String name = module.qualify("var." + variable.name());
    if (module.isRoot()) {
      String origin = index.plan.background().origins().get(variable.name());
      suspects.variable(
          lead,
          name + (origin == null ? ", left at its default" : ", set " + origin),
          variable.range(),
          index.plan.variables().get(variable.name()) instanceof Value value
              ? requireNonNullElse(new ValuePath(rest).find(value), value)
              : null);
      return;
    }
    ModuleCall call = index.configuration.call(module.path());
    if (call.arguments().get(variable.name()) instanceof Attribute argument) {
      visit(
          lead,
          name,
          module.parent(),
          module.steps().getLast().key(),
          Lead.forEach(call.repetition()),
          argument.expression(),
          rest);
    } else {
      suspects.constant(
          lead,
          "the default of " + module.path().qualify("var." + variable.name()),
          variable.range(),
          variable.defaultValue());
    }
  }

  private void outputs(Lead lead, Traversal reference, Reference.ToModule call) {
    List<InstanceKey> keys =
        candidates(lead, call.key(), index.stirring(lead.module(), call.call()));
    for (InstanceKey key : keys.isEmpty() ? List.of(InstanceKey.NONE) : keys) {
      ModuleInstance child = lead.module().child(call.call(), key);
      Collection<Output> outputs = index.configuration.module(child.path()).outputs().values();
      for (Output output :
          call.output() == null
              ? mentioned(lead, outputs, Output::name)
              : outputs.stream().filter(each -> each.name().equals(call.output())).toList()) {
        visit(
            lead,
            child.qualify(output.name()),
            child,
            InstanceKey.NONE,
            null,
            output.expression(),
            call.output() == null ? List.of() : rest(lead, reference, call.key() == null ? 2 : 3));
      }
    }
  }

  private void visit(
      Lead from,
      String name,
      ModuleInstance module,
      InstanceKey key,
      @Nullable Expression each,
      Expression whole,
      List<ValuePath.Step> path) {
    Expression expression = whole;
    List<ValuePath.Step> rest = path;
    while (!rest.isEmpty()
        && index.readings.item(expression, rest.getFirst()) instanceof Expression inner) {
      expression = inner;
      rest = rest.subList(1, rest.size());
    }
    if (!seen.add(List.of(module, key, expression.range()))) {
      return;
    }
    Lead lead =
        new Lead(
            module,
            key,
            each,
            index.readings.references(expression),
            expression.range(),
            rest,
            from,
            new Explanation.Step("It comes from " + name, expression.range()));
    if (lead.references().isEmpty()) {
      suspects.constant(from, name, expression.range(), index.readings.constant(expression));
    }
    open.add(lead);
  }

  /**
   * The steps after a name, and those that were asked of the lead if it is that reference alone.
   */
  private static List<ValuePath.Step> rest(Lead lead, Traversal reference, int used) {
    List<ValuePath.Step> own =
        Reference.path(reference.steps().subList(used, reference.steps().size())).steps();
    return reference.range().equals(lead.range())
        ? Stream.concat(own.stream(), lead.rest().stream()).toList()
        : own;
  }

  private List<InstanceKey> candidates(
      Lead lead, @Nullable InstanceKey written, Set<InstanceKey> stirring) {
    if (written != null) {
      return List.of(written);
    }
    if (!lead.key().equals(InstanceKey.NONE)
        && !stirring.contains(InstanceKey.NONE)
        && index.readings.find(OWN_KEY, lead.range()).isPresent()) {
      return List.of(lead.key());
    }
    if (!lead.rest().isEmpty()
        && lead.rest().getFirst() instanceof ValuePath.Index(Value value)
        && InstanceKey.of(value) instanceof InstanceKey key
        && stirring.contains(key)) {
      return List.of(key);
    }
    return stirring.stream().limit(MOST_CANDIDATES).toList();
  }

  /** Those that the text names after a dot, as it does behind a computed key; failing that, all. */
  private <T> List<T> mentioned(Lead lead, Collection<T> all, Function<T, String> name) {
    List<T> named =
        all.stream()
            .filter(each ->
                lead.mentions(
                    "[\\w\\])*]\\." + Pattern.quote(name.apply(each)) + "(?![\\w-])",
                    index.readings))
            .toList();
    return named.isEmpty() ? List.copyOf(all) : named;
  }

  private @Nullable Answer resource(Lead lead, Traversal reference, Reference.ToResource named) {
    ResourceAddress resource = new ResourceAddress(lead.module(), named.name());
    List<ValuePath.Step> rest =
        rest(lead, reference, named.steps() + (named.key() == null ? 0 : 1));
    ValuePath path =
        !rest.isEmpty() && rest.getFirst() instanceof ValuePath.Attribute
            ? new ValuePath(rest)
            : ValuePath.ROOT;
    for (InstanceKey key : candidates(lead, named.key(), index.stirring(resource))) {
      InstanceAddress address = resource.instance(key);
      if (index.others.ofLink(address) instanceof OtherRoots.Upstream upstream
          && link(lead, upstream, rest, reference.range()) instanceof Answer answer) {
        return answer;
      }
      if (index.change(address) instanceof ResourceChange change
          && change.action() != Action.NO_OP
          && changedPart(lead, change, path) instanceof ValuePath part) {
        return Answer.ask(change, part)
            .after(
                "It uses "
                    + Changes.name(change, part)
                    + (unknown ? ", which is not known until apply" : ", which changes"),
                reference.range());
      }
      if (index.drift(address) instanceof ResourceChange drift
          && changedPart(lead, drift, path) instanceof ValuePath part) {
        return Answer.drifted(index, drift)
            .after(
                "It uses "
                    + Changes.name(drift, part)
                    + ", which is no longer what the state recorded",
                reference.range());
      }
      if (index.hasNewResult(address)
          && index.configuration.resource(resource.config()) instanceof Resource block) {
        suspects.data(lead, address, reference.range(), block.range());
      }
    }
    return null;
  }

  private @Nullable ValuePath changedPart(Lead lead, ResourceChange change, ValuePath path) {
    Value object = change.after().isNull() ? change.before() : change.after();
    List<ValuePath> parts =
        !path.isRoot() || object.isNull()
            ? List.of(path)
            : mentioned(lead, object.unmarked().entries().keySet(), name -> name).stream()
                .map(ValuePath.ROOT::attribute)
                .toList();
    // What a waiting data source already knows is only its own arguments.
    return parts.stream()
        .filter(part ->
            unknown
                ? Changes.isUnknown(change, part)
                : change.action() != Action.READ
                    && !Changes.isUnknown(change, part)
                    && Changes.differs(change, part))
        .findFirst()
        .orElse(null);
  }
}
