package dev.loam.engine.baseline;

import dev.loam.config.graph.Node;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.state.Baseline;
import dev.loam.values.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Finds in a baseline the apply that each object was last left up to date by. For one thread. */
public final class Pasts {
  private final Baseline baseline;
  private final Salted salted;
  private final SyntaxTrees trees;
  private final TextPrints texts;
  private final ValuePrints values;
  private final List<Past> all;
  private final Past unknown;
  private final Map<List<Object>, Past> moved = new HashMap<>();

  public Pasts(Baseline baseline, SyntaxTrees trees) {
    this.baseline = baseline;
    this.trees = trees;
    salted = new Salted(baseline.salt());
    // These digests are only compared, and never stored.
    texts = new TextPrints(salted, trees, _ -> false);
    values = new ValuePrints(salted, _ -> false);
    all =
        IntStream.range(0, baseline.epochs().size())
            .mapToObj(position -> past(position, UnaryOperator.identity()))
            .toList();
    unknown = new Past(null, false, salted, trees, texts, values, UnaryOperator.identity());
  }

  private Past past(int position, UnaryOperator<String> formerName) {
    return new Past(
        baseline.epochs().get(position), position == 0, salted, trees, texts, values, formerName);
  }

  /** The newest first. */
  public List<Past> all() {
    return all;
  }

  public Past unknown() {
    return unknown;
  }

  /** An object that moves is looked up under the names that it, and its module, had. */
  public Past of(InstanceAddress address, InstanceAddress previous) {
    for (int position = 0; position < all.size(); position++) {
      if (all.get(position).held(previous)) {
        int found = position;
        return address.resource().equals(previous.resource())
            ? all.get(position)
            : moved.computeIfAbsent(
                List.of(position, address.resource(), previous.resource()),
                _ ->
                    past(found, name -> formerName(name, address.resource(), previous.resource())));
      }
    }
    return unknown;
  }

  private static String formerName(String fact, ResourceAddress now, ResourceAddress then) {
    String kind = fact.substring(0, fact.indexOf(' ') + 1);
    String name = fact.substring(kind.length());
    if (name.equals(now.config().toString()) && !kind.equals(FactNames.value(""))) {
      return kind + then.config();
    }
    boolean instance = kind.equals(FactNames.value(""));
    String from = instance ? now.module().qualify("") : now.module().path().qualify("");
    return !now.module().isRoot() && !then.module().isRoot() && name.startsWith(from)
        ? kind
            + (instance ? then.module().qualify("") : then.module().path().qualify(""))
            + name.substring(from.length())
        : fact;
  }

  /** A partial apply may have stored the output since, and its past is then not known. */
  public Past ofOutput(String name, Value stored) {
    String fact = FactNames.member(new Node.Result(ModulePath.ROOT, name));
    for (Past past : all) {
      if (past.has(fact)) {
        Past.Verdict verdict = past.compare(fact, stored);
        return verdict == Past.Verdict.SAME || (verdict != Past.Verdict.CHANGED && past.isNewest())
            ? past
            : unknown;
      }
    }
    return unknown;
  }
}
