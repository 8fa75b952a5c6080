package dev.loam.engine.explain;

import dev.loam.engine.baseline.KeyPaths;
import dev.loam.engine.baseline.Past.Was;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.MappingValue;
import dev.loam.values.SequenceValue;
import dev.loam.values.SetValue;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The turns of a {@code for} expression.
 *
 * @param known false if the collection or a key is not, so that any turn may give any part
 * @param byResult the turns that are kept, by the key or the position that they give
 * @param byKey all of them, by their keys in the collection
 */
record Turns(
    List<Turns.Turn> all,
    boolean known,
    Map<String, List<Turns.Turn>> byResult,
    Map<String, Turns.Turn> byKey) {
  record Turn(EvaluationSite site, @Nullable String key, boolean kept) {}

  static Turns of(EvaluationSite outer, Expression.For loop, Was was) {
    Value collection = outer.value(loop.collection());
    boolean known = collection instanceof MappingValue || collection instanceof SequenceValue;
    List<Value> elements = known ? Values.children(collection) : List.of(Value.DYNAMIC);
    List<Turn> all = new ArrayList<>();
    Map<String, List<Turn>> byResult = new HashMap<>();
    Map<String, Turn> byKey = new HashMap<>();
    for (int i = 0; i < elements.size(); i++) {
      Value key =
          collection instanceof MappingValue || collection instanceof SequenceValue
              ? ValuePath.keyOf(Values.stepTo(collection, i))
              : Value.DYNAMIC;
      String name = KeyPaths.key(key);
      Map<String, Value> values = new HashMap<>(Map.of(loop.valueName(), elements.get(i)));
      Map<String, EvaluationSite.Element> bound =
          new HashMap<>(
              Map.of(
                  loop.valueName(),
                  new EvaluationSite.Element(
                      outer, loop.collection(), was, name, collection instanceof SetValue)));
      if (loop.keyName() != null) {
        values.put(loop.keyName(), key);
        bound.put(
            loop.keyName(), new EvaluationSite.Element(outer, loop.collection(), was, name, true));
      }
      EvaluationSite site = outer.with(values, bound);
      String condition = loop.condition() == null ? "true" : site.key(loop.condition());
      Turn turn = new Turn(site, name, !"false".equals(condition));
      all.add(turn);
      if (name != null) {
        byKey.put(name, turn);
      }
      if (turn.kept()) {
        String result = loop.key() == null ? String.valueOf(byResult.size()) : site.key(loop.key());
        known &= condition != null && result != null;
        byResult.computeIfAbsent(String.valueOf(result), _ -> new ArrayList<>()).add(turn);
      }
    }
    return new Turns(all, known, byResult, byKey);
  }
}
