package dev.loam.run.link;

import dev.loam.model.address.ObjectAddress;
import dev.loam.model.event.Event;
import dev.loam.model.plan.OutputChange;
import dev.loam.model.plan.Plan;
import dev.loam.model.run.Secrets;
import dev.loam.model.state.OutputValue;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.values.MarkedPath;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.ObjectValue;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The parts of a root's plan that come from other roots' sensitive outputs. They are marked only
 * for showing: a mark in the plan itself would change the state, and make a {@code for_each} or an
 * output invalid that Terraform accepts.
 */
public record Veil(Map<ObjectAddress, List<ValuePath>> objects, Set<String> outputs) {
  public static final Veil NONE = new Veil(Map.of(), Set.of());

  public Value over(ObjectAddress address, Value value) {
    List<ValuePath> paths =
        objects.containsKey(address)
            ? objects.get(address)
            : objects.getOrDefault(address.instance().current(), List.of());
    return Values.mark(
        value, paths.stream().map(path -> new MarkedPath(path, Marks.SENSITIVE)).toList());
  }

  public NameMap<OutputValue> over(NameMap<OutputValue> values) {
    return values.mapValues((name, output) ->
        new OutputValue(output.value(), output.sensitive() || outputs.contains(name)));
  }

  public Event over(Event event) {
    return marked(event, this::over);
  }

  /** For work that comes before there is a veil. */
  public static Event withoutCopies(Event event, Secrets secrets) {
    return marked(
        event,
        (_, value) ->
            value instanceof ObjectValue object
                    && object.entries().get("id") instanceof StringValue id
                ? Value.object(object.entries().with("id", secrets.markCopies(id)))
                : value);
  }

  private static Event marked(Event event, BiFunction<ObjectAddress, Value, Value> mark) {
    return switch (event) {
      case Event.Started started ->
          new Event.Started(
              started.address(),
              started.operation(),
              mark.apply(started.address(), started.value()));
      case Event.Finished finished ->
          new Event.Finished(
              finished.address(),
              finished.operation(),
              mark.apply(finished.address(), finished.value()),
              finished.elapsed());
      default -> event;
    };
  }

  /** A state to show or to digest, and never to store. */
  public State over(State state) {
    if (equals(NONE)) {
      return state;
    }
    Map<ObjectAddress, StoredObject> stored = new HashMap<>(state.objects());
    objects.forEach((address, paths) ->
        stored.computeIfPresent(
            address,
            (_, object) ->
                object.withSensitivePaths(
                    Stream.concat(object.sensitivePaths().stream(), paths.stream())
                        .distinct()
                        .toList())));
    return State.of(stored, over(state.outputs()), state.checks());
  }

  /** A plan to show, and never to apply. */
  public Plan over(Plan plan) {
    if (equals(NONE)) {
      return plan;
    }
    return plan.withValues(
            over(plan.prior()),
            change ->
                change.withValues(
                    over(change.address(), change.before()),
                    over(change.address(), change.after())),
            plan.outputs()
                .mapValues((name, change) ->
                    outputs.contains(name)
                        ? new OutputChange(
                            change.action(), change.before(), change.after(), true, true)
                        : change))
        .withInvocations(
            plan.invocations().stream()
                .map(each -> each.withConfig(over(each.action().current(), each.config())))
                .toList());
  }
}
