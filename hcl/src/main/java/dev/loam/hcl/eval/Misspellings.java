package dev.loam.hcl.eval;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.Suggestions;
import dev.loam.values.Internal;
import dev.loam.values.MappingValue;
import dev.loam.values.MarkedValue;
import dev.loam.values.Quoting;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds attributes that a conversion would drop, and that look like an optional one left unset. */
@Internal
public final class Misspellings {
  private final String subject;
  private final @Nullable Range range;
  private final Set<String> seen = new HashSet<>();
  private final List<Diagnostic> warnings = new ArrayList<>();

  private Misspellings(String subject, @Nullable Range range) {
    this.subject = subject;
    this.range = range;
  }

  /** One warning for each such name in a value not yet converted. Marked parts are passed over. */
  public static List<Diagnostic> find(
      Value value, Type type, String subject, @Nullable Range range) {
    Misspellings search = new Misspellings(subject, range);
    search.visit(value, type, ValuePath.ROOT);
    return search.warnings;
  }

  private void visit(Value value, Type type, ValuePath path) {
    if (type instanceof Type.ObjectType object && value instanceof MappingValue mapping) {
      mapping
          .entries()
          .forEach((name, member) -> {
            Type declared = object.attributes().get(name);
            if (declared == null) {
              dropped(name, object, mapping, path);
            } else {
              visit(member, declared, path.attribute(name));
            }
          });
    } else if (type instanceof Type.CollectionType collection
        && !(collection.element() instanceof Type.Primitive)
        && !(value instanceof MarkedValue)) {
      List<Value> elements = Values.children(value);
      for (int i = 0; i < elements.size(); i++) {
        visit(
            elements.get(i),
            collection.element(),
            value instanceof MappingValue mapping
                ? path.key(mapping.entries().keyAt(i))
                : path.index(i));
      }
    }
  }

  private void dropped(String name, Type.ObjectType type, MappingValue value, ValuePath path) {
    String meant =
        Suggestions.nearest(
            name,
            type.optional().stream()
                .filter(optional -> !value.entries().containsKey(optional))
                .toList());
    if (meant != null && seen.add(name)) {
      warnings.add(
          Diagnostic.warning(
              "Attribute is ignored",
              "The type of "
                  + subject
                  + path
                  + " has no attribute "
                  + Quoting.SOURCE.quote(name)
                  + ", so it is dropped. Did you mean \""
                  + meant
                  + "\"?",
              range));
    }
  }
}
