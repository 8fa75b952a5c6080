package dev.loam.engine.explain;

import static java.util.Objects.requireNonNull;

import dev.loam.engine.baseline.KeyPaths;
import dev.loam.engine.baseline.Past;
import dev.loam.engine.baseline.Past.Verdict;
import dev.loam.engine.baseline.Past.Was;
import dev.loam.engine.baseline.SyntaxTrees;
import dev.loam.hcl.syntax.Accessor;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.FunctionCall;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ModulePath;
import dev.loam.model.explain.Explanation.Kind;
import dev.loam.model.explain.Explanation.Root;
import dev.loam.values.ListValue;
import dev.loam.values.NameMap;
import dev.loam.values.TupleValue;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Follows a value back through the syntax tree, into only those parts that evaluating it used, and
 * gathers whatever among them has changed since one past apply.
 */
final class Tracer {
  final PlanIndex index;
  final Past past;
  final NameTracer names;
  final ObjectTracer objects;
  final ProviderTracer providers;
  private final SyntaxTrees trees;
  private final CallTracer calls;
  private final IdentityHashMap<Expression, Set<String>> roots = new IdentityHashMap<>();
  private final IdentityHashMap<Expression, Map<List<Object>, Leads>> shared =
      new IdentityHashMap<>();

  Tracer(PlanIndex index, Past past) {
    this.index = index;
    this.past = past;
    trees = index.texts.trees();
    names = new NameTracer(this);
    objects = new ObjectTracer(this);
    providers = new ProviderTracer(this);
    calls = new CallTracer(this);
  }

  Leads trace(EvaluationSite site, Expression expression, String fact, Demand demand) {
    Leads found = new Leads();
    follow(site, expression, past.text(fact), demand, found);
    return found;
  }

  /** Whatever changed in a module that has a new version came with that version. */
  Root within(ModulePath module, Root root) {
    for (int length = 1; length <= module.calls().size(); length++) {
      ModulePath path = new ModulePath(module.calls().subList(0, length));
      if (index.configuration.modules().containsKey(path)
          && newVersion(path) instanceof String versions) {
        return new Root(
            Kind.MODULE,
            "a new version of " + path + versions,
            index.configuration.call(path).sourceRange());
      }
    }
    return root;
  }

  /** Null unless the provider or the module is known to have had another. */
  @Nullable String newVersion(Object owner) {
    return past.version(owner) instanceof String old
            && index.plan.background().footing().versions().get(owner.toString())
                instanceof String now
            && !old.equals(now)
        ? ", " + now + " in place of " + old
        : null;
  }

  void follow(EvaluationSite site, Expression written, Was was, Demand demand, Leads found) {
    if (demand.isMet()) {
      return;
    }
    Expression expression = trees.bare(written);
    if (!isShared(site, expression)) {
      visit(site, written, expression, was, demand, found);
      return;
    }
    Map<List<Object>, Leads> known = shared.computeIfAbsent(expression, _ -> new HashMap<>());
    List<Object> key = List.of(site.module, site.edit, was, demand);
    if (!known.containsKey(key)) {
      Leads leads = new Leads();
      visit(site, written, expression, was, demand, leads);
      known.put(key, leads);
    }
    found.addAll(requireNonNull(known.get(key)));
  }

  /**
   * Whether it may gather many values, and is the same in every instance and turn, so that it is
   * worth tracing once.
   */
  private boolean isShared(EvaluationSite site, Expression expression) {
    return (expression instanceof Expression.For
            || expression instanceof Expression.Access
            || expression instanceof FunctionCall)
        && roots
            .computeIfAbsent(
                expression,
                _ ->
                    Expressions.references(expression).stream()
                        .map(Traversal::root)
                        .collect(Collectors.toSet()))
            .stream()
            .noneMatch(
                root -> root.equals("count") || root.equals("each") || site.element(root) != null);
  }

  private void visit(
      EvaluationSite site,
      Expression written,
      Expression expression,
      Was was,
      Demand demand,
      Leads found) {
    Past.Reading reading = past.read(expression, was, demand.first());
    if (reading.verdict() != Verdict.SAME) {
      found.add(
          reading.verdict(),
          within(
              site.module.address().path(),
              new Root(site.edit.kind(), site.edit.text(), names.place(written, demand))));
    }
    IntFunction<Was> parts = reading.children();
    List<Expression> children = trees.children(expression);
    if (trees.items(expression) instanceof NameMap<Expression> items) {
      for (int i = 0; i < items.size(); i++) {
        if (demand.first() == null || items.keyAt(i).equals(demand.first())) {
          follow(site, items.valueAt(i), parts.apply(i), demand.inner(), found);
        }
      }
      return;
    }
    switch (expression) {
      case Expression.Reference(Traversal traversal) ->
          names.follow(site, traversal, demand, found);
      case Expression.Access access -> {
        wholly(site, children, parts, 1, found);
        access(site, access.source(), parts.apply(0), access.accessors(), List.of(), demand, found);
      }
      case Expression.Conditional choice -> {
        follow(site, choice.condition(), parts.apply(0), Demand.WHOLE, found);
        String decision = KeyPaths.key(site.value(choice.condition()));
        if (!"false".equals(decision)) {
          follow(site, choice.whenTrue(), parts.apply(1), demand, found);
        }
        if (!"true".equals(decision)) {
          follow(site, choice.whenFalse(), parts.apply(2), demand, found);
        }
      }
      case Expression.TupleConstructor _ -> {
        for (int i = 0; i < children.size(); i++) {
          if (!(demand.first() instanceof String key) || KeyPaths.position(key) == i) {
            follow(site, children.get(i), parts.apply(i), demand.inner(), found);
          }
        }
      }
      case Expression.For loop -> loop(site, loop, parts, demand, found);
      case FunctionCall call -> calls.follow(site, call, parts, demand, found);
      default -> wholly(site, children, parts, 0, found);
    }
  }

  void wholly(
      EvaluationSite site,
      List<Expression> children,
      IntFunction<Was> parts,
      int from,
      Leads found) {
    for (int i = from; i < children.size(); i++) {
      follow(site, children.get(i), parts.apply(i), Demand.WHOLE, found);
    }
  }

  private void access(
      EvaluationSite site,
      Expression source,
      Was was,
      List<Accessor> accessors,
      List<String> start,
      Demand demand,
      Leads found) {
    List<String> path = new ArrayList<>(start);
    for (Accessor accessor : accessors) {
      String key =
          switch (accessor) {
            case Traversal.Step step -> SyntaxTrees.key(step);
            case Accessor.ComputedIndex computed -> site.key(computed.key());
            case Accessor.Splat _ -> null;
          };
      if (key != null) {
        path.add(key);
      } else if (accessor instanceof Accessor.Splat splat
          && KeyPaths.find(site.value(source), path) instanceof Value all
          && (all instanceof ListValue || all instanceof TupleValue)) {
        Demand wanted =
            accessor.range().equals(accessors.getLast().range()) ? demand : Demand.WHOLE;
        follow(
            site,
            source,
            was,
            (wanted.first() instanceof String one ? Demand.presence(one) : Demand.KEYS).under(path),
            found);
        for (String position :
            wanted.inner().isMet()
                ? List.<String>of()
                : wanted.first() instanceof String one ? List.of(one) : KeyPaths.keys(all)) {
          access(
              site,
              source,
              was,
              splat.each(),
              KeyPaths.join(path, List.of(position)),
              wanted.inner(),
              found);
        }
        return;
      } else {
        follow(site, source, was, Demand.WHOLE.under(path), found);
        return;
      }
    }
    follow(site, source, was, demand.under(path), found);
  }

  private void loop(
      EvaluationSite site,
      Expression.For loop,
      IntFunction<Was> parts,
      Demand demand,
      Leads found) {
    Turns turns = site.turns(loop, parts.apply(0));
    String wanted = turns.known() ? demand.first() : null;
    List<Turns.Turn> giving =
        wanted == null ? turns.all() : turns.byResult().getOrDefault(wanted, List.of());
    // Which turns there are, and which of them are kept, matters unless the wanted key tells its
    // own turn.
    List<Turns.Turn> deciding = turns.all();
    if (wanted != null && keepsKeys(site, loop)) {
      deciding = turns.byKey().get(wanted) instanceof Turns.Turn turn ? List.of(turn) : List.of();
      follow(site, loop.collection(), parts.apply(0), Demand.presence(wanted), found);
    } else if (wanted != null
        && loop.key() != null
        && !loop.grouped()
        && !giving.isEmpty()
        && giving.getFirst().key() instanceof String key) {
      deciding = giving;
      follow(site, loop.collection(), parts.apply(0), Demand.presence(key), found);
    } else {
      follow(site, loop.collection(), parts.apply(0), Demand.KEYS, found);
    }
    int value = loop.key() == null ? 1 : 2;
    for (Turns.Turn turn : deciding) {
      if (loop.condition() != null) {
        follow(turn.site(), loop.condition(), parts.apply(value + 1), Demand.WHOLE, found);
      }
      if (loop.key() != null && turn.kept()) {
        follow(turn.site(), loop.key(), parts.apply(1), Demand.WHOLE, found);
      }
    }
    Demand inner =
        loop.grouped() || (wanted == null && demand.first() != null)
            ? Demand.WHOLE
            : demand.inner();
    giving.stream()
        .filter(Turns.Turn::kept)
        .forEach(turn -> follow(turn.site(), loop.value(), parts.apply(value), inner, found));
  }

  /**
   * Whether each element of the result has the key or the position that it had in the collection.
   */
  private boolean keepsKeys(EvaluationSite site, Expression.For loop) {
    Value collection = site.value(loop.collection());
    return loop.key() == null
        ? loop.condition() == null
            && (collection instanceof ListValue || collection instanceof TupleValue)
        : trees.bare(loop.key()) instanceof Expression.Reference(Traversal name)
            && name.steps().isEmpty()
            && name.root().equals(loop.keyName());
  }
}
