package dev.loam.run.work;

import static java.util.Objects.requireNonNull;

import dev.loam.model.state.OutputValue;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A root as its readers see it. An output is sensitive here if it is to be hidden.
 *
 * @param after the outputs once it is applied, with unknowns
 * @param deferred the outputs that are left for a later round
 * @param changing whether any of its objects, or of those above it, is yet to change
 * @param incomplete whether anything is left for a later round
 */
public record RootView(
    String root,
    @Nullable String address,
    NameMap<OutputValue> before,
    NameMap<OutputValue> after,
    Set<String> deferred,
    boolean changing,
    boolean incomplete) {
  public static RootView stored(
      String root, @Nullable String address, NameMap<OutputValue> outputs) {
    return new RootView(root, address, outputs, outputs, Set.of(), false, false);
  }

  /** The outputs that come, go or differ. */
  public Set<String> changed() {
    return Stream.concat(before.keySet().stream(), after.keySet().stream())
        .filter(name ->
            !(before.get(name) instanceof OutputValue old
                && after.get(name) instanceof OutputValue now
                && old.value().equals(now.value())))
        .collect(Collectors.toSet());
  }

  /** What comes after a root also comes after all that that root waits for. */
  public RootView below(Collection<RootView> upstreams) {
    return new RootView(
        root,
        address,
        before,
        after,
        deferred,
        changing || upstreams.stream().anyMatch(RootView::changing),
        incomplete);
  }

  /** Before it is applied, only the outputs that stay can be relied on. */
  public RootView unapplied() {
    Set<String> changed = changed();
    return new RootView(
        root,
        address,
        before,
        after.mapValues((name, output) ->
            changed.contains(name) ? new OutputValue(Value.DYNAMIC, output.sensitive()) : output),
        deferred,
        changing,
        incomplete);
  }

  public RootView applied(NameMap<OutputValue> outputs) {
    NameMap<OutputValue> real = outputs;
    for (String name : deferred) {
      real = real.with(name, requireNonNull(after.get(name)));
    }
    return new RootView(root, address, before, real, deferred, false, incomplete);
  }

  /** The outputs as an object, in which those to hide are marked. */
  static Value marked(NameMap<OutputValue> outputs) {
    return Value.object(
        outputs.mapValues(
            (_, output) -> output.value().withMarks(Marks.of(output.sensitive(), false))));
  }
}
