package dev.loam.model.plan;

import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.state.Intent;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.time.Instant;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One planned run of an action.
 *
 * @param config with its sensitive marks, and without write-only arguments
 * @param trigger absent for {@code -invoke}
 */
public record Invocation(
    InstanceAddress action, ProviderAddress provider, Value config, @Nullable Trigger trigger) {
  /** Those of one resource instance come in the order in which they run. */
  public static final Comparator<Invocation> ORDER =
      Comparator.comparing(
              Invocation::trigger,
              Comparator.nullsFirst(
                  Comparator.comparing(Trigger::resource)
                      .thenComparing(Trigger::moment)
                      .thenComparingInt(Trigger::block)
                      .thenComparingInt(Trigger::position)))
          .thenComparing(Invocation::action);

  /** The events of an {@code action_trigger} block. */
  public enum Moment {
    BEFORE_CREATE("BeforeCreate"),
    BEFORE_UPDATE("BeforeUpdate"),
    AFTER_CREATE("AfterCreate"),
    AFTER_UPDATE("AfterUpdate");

    private final String title;

    Moment(String title) {
      this.title = title;
    }

    /** As JSON spells it. */
    public String title() {
      return title;
    }

    public String keyword() {
      return name().toLowerCase(Locale.ROOT);
    }

    public boolean isBefore() {
      return this == BEFORE_CREATE || this == BEFORE_UPDATE;
    }

    public boolean comesWith(Action change) {
      return (this == BEFORE_CREATE || this == AFTER_CREATE)
          ? change.creates()
          : change == Action.UPDATE;
    }
  }

  /**
   * {@code block} counts the resource's triggers, and {@code position} that one's actions, from 0.
   */
  public record Trigger(InstanceAddress resource, Moment moment, int block, int position) {}

  /** What tells it from the others in a plan, and is the same in the next plan. */
  public Object key() {
    return trigger == null ? action : trigger;
  }

  public Invocation withConfig(Value other) {
    return new Invocation(action, provider, other, trigger);
  }

  /** As the journal has it. */
  public Intent intent(Instant time) {
    return new Intent(
        action.current(),
        Intent.Kind.INVOKE,
        time,
        trigger == null
            ? NameMap.of()
            : NameMap.copyOf(
                Map.of(
                    "triggered_by",
                    Value.of(trigger.resource().toString()),
                    "event",
                    Value.of(trigger.moment().keyword()),
                    "entry",
                    Value.of(trigger.block() + "." + trigger.position()))));
  }

  @Override
  public String toString() {
    return action + " (triggered by " + (trigger == null ? "CLI" : trigger.resource()) + ")";
  }
}
