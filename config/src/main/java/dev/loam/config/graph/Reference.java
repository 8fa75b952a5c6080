package dev.loam.config.graph;

import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.ResourceName;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the start of a traversal names. */
public sealed interface Reference {
  record ToVariable(String name) implements Reference {}

  record ToLocal(String name) implements Reference {}

  /** The output is named only if it follows the call, or its literal key, directly. */
  record ToModule(String call, @Nullable InstanceKey key, @Nullable String output)
      implements Reference {}

  /** {@code steps} counts those after the root that spell the resource's name, without any key. */
  record ToResource(ResourceName name, @Nullable InstanceKey key, int steps) implements Reference {}

  /** One of {@code count}, {@code each}, {@code path} and {@code terraform}, with its attribute. */
  record ToContext(String object, String attribute) implements Reference {}

  record ToSelf() implements Reference {}

  record Malformed(String expected) implements Reference {}

  static Reference parse(Traversal traversal) {
    String root = traversal.root();
    String first = traversal.attributeAt(0);
    if (root.equals("self")) {
      return new ToSelf();
    }
    if (first == null) {
      return new Malformed(form(root));
    }
    return switch (root) {
      case "var" -> new ToVariable(first);
      case "local" -> new ToLocal(first);
      case "count", "each", "path", "terraform" -> new ToContext(root, first);
      case "tofu" -> new ToContext("terraform", first);
      case "module" -> {
        InstanceKey key = keyAt(traversal, 1);
        yield new ToModule(first, key, traversal.attributeAt(key == null ? 1 : 2));
      }
      case "data" -> resource(ResourceMode.DATA, first, traversal, 1);
      case "ephemeral" -> resource(ResourceMode.EPHEMERAL, first, traversal, 1);
      case "action" ->
          new Malformed(
              "An action has no value, and nothing can wait for one. Only the actions argument of"
                  + " an action_trigger block can name it.");
      case "list" -> resource(ResourceMode.LIST, first, traversal, 1);
      case "resource" -> resource(ResourceMode.MANAGED, first, traversal, 1);
      default -> resource(ResourceMode.MANAGED, root, traversal, 0);
    };
  }

  /** The steps of a traversal as a path into a value. */
  static ValuePath path(List<Traversal.Step> steps) {
    return new ValuePath(
        steps.stream()
            .<ValuePath.Step>map(step ->
                switch (step) {
                  case Traversal.AttributeStep attribute ->
                      new ValuePath.Attribute(attribute.name());
                  case Traversal.IndexStep index -> new ValuePath.Index(index.key());
                })
            .toList());
  }

  private static Reference resource(
      ResourceMode mode, String type, Traversal traversal, int nameStep) {
    String name = traversal.attributeAt(nameStep);
    return name == null
        ? new Malformed(form(traversal.root()))
        : new ToResource(
            new ResourceName(mode, type, name), keyAt(traversal, nameStep + 1), nameStep + 1);
  }

  private static @Nullable InstanceKey keyAt(Traversal traversal, int step) {
    Value key = traversal.keyAt(step);
    return key == null ? null : InstanceKey.of(key);
  }

  private static String form(String root) {
    return switch (root) {
      case "var", "local", "module", "count", "each", "path", "terraform", "tofu" ->
          "\"" + root + "\" must be followed by a dot and a name.";
      case "data", "ephemeral", "resource", "list" -> "Expected " + root + ".TYPE.NAME.";
      default ->
          "A bare name is not a value. Write \""
              + root
              + "\" in quotes for text, var."
              + root
              + " or local."
              + root
              + " for a named value, or TYPE.NAME for a resource.";
    };
  }
}
