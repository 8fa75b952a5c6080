package dev.loam.engine.explain;

import static java.util.Objects.requireNonNullElse;

import dev.loam.engine.evidence.SentArguments;
import dev.loam.engine.object.Parts;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.run.Secrets;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Small questions about the values before and after a change. */
final class Changes {
  static final String NO_RECORD =
      "There is no record of what it was made from when it was last applied";

  private Changes() {}

  static boolean differs(ResourceChange change, ValuePath path) {
    return !Objects.equals(plain(path, change.before()), plain(path, change.after()));
  }

  /** The unmarked part at the path, unless it is null or missing. */
  static @Nullable Value plain(ValuePath path, Value object) {
    return path.find(object) instanceof Value part && !part.unmarked().isNull()
        ? part.unmarkedDeep()
        : null;
  }

  static boolean isUnknown(ResourceChange change, ValuePath path) {
    return isUnknown(change.after(), path);
  }

  static boolean isUnknown(Value after, ValuePath path) {
    for (int length = path.steps().size(); ; length--) {
      if (new ValuePath(path.steps().subList(0, length)).find(after) instanceof Value part) {
        return length == path.steps().size()
            ? !part.unmarkedDeep().isWhollyKnown()
            : !part.unmarked().isKnown();
      }
    }
  }

  /** The attributes of the object itself that differ. */
  static List<ValuePath> attributes(ResourceChange change) {
    Value object = change.after().isNull() ? change.before() : change.after();
    return object.isNull()
        ? List.of()
        : object.unmarked().entries().keySet().stream()
            .map(ValuePath.ROOT::attribute)
            .filter(path -> differs(change, path))
            .toList();
  }

  /** What happens to a part, in words that can follow its name. */
  static String describe(ResourceChange change, ValuePath path, Secrets secrets) {
    if (isUnknown(change, path)) {
      return "is not known until apply";
    }
    Value before = requireNonNullElse(path.find(change.before()), Value.NULL);
    Value after = requireNonNullElse(path.find(change.after()), Value.NULL);
    if (before.containsMarks() || after.containsMarks()) {
      return "changes, and is sensitive";
    }
    return "changes from "
        + SentArguments.show(before, secrets)
        + " to "
        + SentArguments.show(after, secrets);
  }

  static String name(ResourceChange change, ValuePath path) {
    return change.address() + (path.isRoot() ? "" : "." + Parts.spell(path));
  }
}
