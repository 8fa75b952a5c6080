package dev.loam.config.blocks;

import dev.loam.config.graph.Reference;
import dev.loam.config.tree.Lifecycle;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.ResourceName;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the lifecycle block of a resource. */
final class LifecycleBlocks {
  private static final BodySchema SCHEMA =
      BodySchema.builder()
          .optional(
              "create_before_destroy",
              "prevent_destroy",
              "ignore_changes",
              "replace_triggered_by",
              "enabled")
          .block("precondition")
          .block("postcondition")
          .block("action_trigger")
          .build();

  private LifecycleBlocks() {}

  /** Null if the resource has no such block. */
  static @Nullable BlockSettings settings(
      Declaration resource, ResourceMode mode, Diagnostics diagnostics) {
    Body body = resource.mergedBlock("lifecycle", diagnostics);
    if (body == null) {
      return null;
    }
    BlockSettings settings = BlockSettings.of(body, SCHEMA, diagnostics);
    if (mode != ResourceMode.MANAGED) {
      settings.refuseReserved("action_trigger");
    }
    for (Attribute argument : settings.content().attributes().values()) {
      if (mode != ResourceMode.MANAGED && !argument.name().equals("enabled")) {
        diagnostics.error(
            "Invalid lifecycle argument",
            argument.name()
                + " is for resource blocks. Here, only enabled, preconditions and postconditions"
                + " are allowed.",
            argument.nameRange());
      }
    }
    return settings;
  }

  static Lifecycle read(BlockSettings settings) {
    Diagnostics diagnostics = settings.diagnostics();
    Expression ignored = settings.content().expression("ignore_changes");
    boolean all = ignored != null && "all".equals(Expressions.asKeyword(ignored));
    Expression triggers = settings.content().expression("replace_triggered_by");
    return new Lifecycle(
        settings.flag("create_before_destroy", false),
        preventDestroy(settings),
        all,
        ignored == null || all ? List.of() : ignored(ignored, diagnostics),
        triggers == null ? List.of() : triggers(triggers, diagnostics),
        ConditionBlocks.read(settings, "precondition"),
        ConditionBlocks.read(settings, "postcondition"),
        settings.content().blocks("action_trigger").stream()
            .map(block -> TriggerBlocks.read(block, diagnostics))
            .toList());
  }

  /** A constant is checked now, and becomes a literal. */
  private static @Nullable Expression preventDestroy(BlockSettings settings) {
    Expression written = settings.content().expression("prevent_destroy");
    return written == null || !Expressions.references(written).isEmpty()
        ? written
        : new Expression.Literal(
            Value.of(settings.flag("prevent_destroy", false)), written.range());
  }

  private static List<Lifecycle.Ignored> ignored(Expression list, Diagnostics diagnostics) {
    List<Lifecycle.Ignored> ignored = new ArrayList<>();
    for (Expression element : MetaReferences.elements("ignore_changes", list, diagnostics)) {
      if ("*".equals(Expressions.asKey(element))) {
        diagnostics.error(
            "Invalid ignore_changes",
            "To ignore every attribute, write ignore_changes = all.",
            element.range());
        continue;
      }
      Traversal traversal =
          MetaReferences.traversal(
              "ignore_changes", MetaReferences.unquote(element, diagnostics), diagnostics);
      if (traversal != null) {
        ValuePath rest = Reference.path(traversal.steps());
        ignored.add(
            new Lifecycle.Ignored(
                ValuePath.ROOT.attribute(traversal.root()).append(rest), element.range()));
      }
    }
    return List.copyOf(ignored);
  }

  // trigger = TYPE "." NAME [ "[" key "]" ] { attribute | constant index }
  private static List<Lifecycle.Trigger> triggers(Expression list, Diagnostics diagnostics) {
    String summary = "Invalid replace_triggered_by";
    List<Lifecycle.Trigger> triggers = new ArrayList<>();
    for (Expression element : MetaReferences.elements("replace_triggered_by", list, diagnostics)) {
      KeyedAddress address = new KeyedAddress(element);
      ResourceName resource = address.resource();
      Expression key = address.key();
      ValuePath path = address.path();
      if (resource == null || path == null) {
        diagnostics.error(
            summary,
            "An entry names a managed resource of this module, an instance of it, or an attribute."
                + " To depend on another value, pass it through a terraform_data resource.",
            element.range());
      } else if (key != null
          && !Expressions.references(key).stream()
              .map(Traversal::toString)
              .allMatch(List.of("count.index", "each.key")::contains)) {
        diagnostics.error(
            summary, "An instance's key may refer only to count.index or each.key.", key.range());
      } else {
        triggers.add(new Lifecycle.Trigger(resource, key, path, element.range()));
      }
    }
    return List.copyOf(triggers);
  }
}
