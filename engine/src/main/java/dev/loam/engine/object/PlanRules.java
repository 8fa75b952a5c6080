package dev.loam.engine.object;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.Nesting;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Checks that a provider's plan follows from the configuration. No value has marks. */
public final class PlanRules {
  private final List<Violation> violations = new ArrayList<>();

  private PlanRules() {}

  /**
   * A planned attribute must match its configured or its prior value, unless it is computed and
   * unset.
   */
  public static List<Violation> check(
      ObjectSchema schema, Value prior, Value config, Value planned) {
    PlanRules rules = new PlanRules();
    rules.object(schema, prior, config, planned, ValuePath.ROOT);
    return rules.violations;
  }

  /** A write-only value travels in the configuration alone, and must be null in every answer. */
  public static List<Violation> keptWriteOnly(ObjectSchema schema, Value answer) {
    List<Violation> kept = new ArrayList<>();
    for (ValuePath path : schema.writeOnlyPaths(answer)) {
      if (!at(path, answer).isNull()) {
        kept.add(new Violation(path, "is write-only, yet has a value"));
      }
    }
    return kept;
  }

  /** The flagged paths that count: those whose value changed, may change, or is write-only. */
  public static List<ValuePath> forcingReplacement(
      ObjectSchema schema, Value prior, Value config, Value planned, List<ValuePath> flagged) {
    if (prior.isNull() || flagged.isEmpty()) {
      return List.of();
    }
    List<ValuePath> writeOnly = schema.writeOnlyPaths(config);
    return flagged.stream()
        .distinct()
        .filter(path ->
            Parts.within(path, writeOnly) || !Parts.same(at(path, prior), at(path, planned)))
        .sorted(Comparator.comparingLong(PlanRules::rank))
        .toList();
  }

  /** The JSON plan lists these paths by the CRC-64/ISO of their names, as Terraform's does. */
  private static long rank(ValuePath path) {
    long checksum = -1;
    for (ValuePath.Step step : path.steps()) {
      for (byte next :
          (step instanceof ValuePath.Attribute(String name) ? name : "#").getBytes(UTF_8)) {
        checksum ^= next & 0xff;
        for (int bit = 0; bit < 8; bit++) {
          checksum = (checksum >>> 1) ^ (-(checksum & 1) & 0xD800000000000000L);
        }
      }
    }
    return ~checksum;
  }

  private static Value at(ValuePath path, Value value) {
    return requireNonNullElse(path.find(value), Value.NULL);
  }

  private void object(
      ObjectSchema schema, Value prior, Value config, Value planned, ValuePath path) {
    if (!comparable(config, planned, path)) {
      return;
    }
    planned
        .entries()
        .forEach((name, value) -> {
          Value before = prior.isNull() ? Value.NULL : prior.attribute(name);
          AttributeSchema attribute = schema.attributes().get(name);
          if (attribute == null) {
            nested(
                requireNonNull(schema.blocks().get(name)),
                before,
                config.attribute(name),
                value,
                path.attribute(name));
          } else {
            attribute(attribute, before, config.attribute(name), value, path.attribute(name));
          }
        });
  }

  private void attribute(
      AttributeSchema attribute, Value prior, Value config, Value planned, ValuePath path) {
    boolean allowed =
        attribute.writeOnly()
            || alike(planned, config)
            || (attribute.computed() && config.isNull())
            || (!prior.isNull() && !config.isNull() && alike(planned, prior));
    if (allowed) {
      return;
    }
    if (attribute.nested() != null) {
      nested(attribute.nested(), prior, config, planned, path);
    } else {
      violations.add(
          new Violation(
              path,
              config.isNull()
                  ? "has a value, though it is neither configured nor computed"
                  : "matches neither the configuration nor the prior value"));
    }
  }

  private void nested(
      NestedSchema nested, Value prior, Value config, Value planned, ValuePath path) {
    if (nested.nesting().isSingular()) {
      object(nested.object(), prior, config, planned, path);
      return;
    }
    // Unknown members of a set may turn out to be the same, and none of them can be told apart.
    if (!comparable(config, planned, path)
        || (nested.nesting() == Nesting.SET
            && !(config.isWhollyKnown() && planned.isWhollyKnown()))) {
      return;
    }
    List<Value> members = Values.children(planned);
    if (members.size() != Values.children(config).size()) {
      violations.add(
          new Violation(
              path,
              "has %d elements where the configuration has %d"
                  .formatted(members.size(), Values.children(config).size())));
    } else if (nested.nesting() != Nesting.SET) {
      for (int i = 0; i < members.size(); i++) {
        ValuePath step = ValuePath.ROOT.append(Values.stepTo(planned, i));
        object(
            nested.object(), at(step, prior), at(step, config), members.get(i), path.append(step));
      }
    }
  }

  /** Whether both have parts to compare. It is a violation if only one does. */
  private boolean comparable(Value config, Value planned, ValuePath path) {
    if (config.isNull() != planned.isNull()) {
      violations.add(
          new Violation(
              path,
              planned.isNull()
                  ? "is absent, though it is configured"
                  : "is present, though it is not configured"));
    } else if (config.isKnown() != planned.isKnown()) {
      violations.add(
          new Violation(
              path,
              planned.isKnown()
                  ? "is known, though its configuration is not"
                  : "is unknown, though its configuration is known"));
    }
    return !config.isNull() && !planned.isNull() && config.isKnown() && planned.isKnown();
  }

  /** Equality in which unknowns match, since providers may drop what is known about them. */
  private static boolean alike(Value left, Value right) {
    return (left.isWhollyKnown() && right.isWhollyKnown())
        ? Parts.same(left, right)
        : plain(left).equals(plain(right));
  }

  private static Value plain(Value value) {
    return Values.transform(value, (_, part) -> part.isKnown() ? part : Value.unknown(part.type()));
  }
}
