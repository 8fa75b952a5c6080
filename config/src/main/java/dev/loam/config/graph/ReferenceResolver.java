package dev.loam.config.graph;

import dev.loam.config.tree.ActionTrigger;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.ResourceName;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the node that a reference in one module leads to, and reports the references that lead
 * nowhere.
 */
public final class ReferenceResolver {
  /**
   * A hint looks at every declared name, which is too much to do for each of thousands of mistakes.
   */
  private static final int MOST_HINTS = 50;

  private final Configuration configuration;
  private final ModuleConfig module;
  private final Diagnostics diagnostics;
  private int mistakes;

  public ReferenceResolver(
      Configuration configuration, ModuleConfig module, Diagnostics diagnostics) {
    this.configuration = configuration;
    this.module = module;
    this.diagnostics = diagnostics;
  }

  /** Null for a mistake, and for a name such as {@code count.index} that waits for nothing. */
  public @Nullable Node resolve(Traversal traversal, Place place) {
    return switch (Reference.parse(traversal)) {
      case Reference.ToVariable(String name) ->
          declared("variable", name, module.variables().keySet(), traversal)
              ? new Node.Input(module.path(), name)
              : null;
      case Reference.ToLocal(String name) ->
          declared("local value", name, module.locals().keySet(), traversal)
              ? new Node.LocalValue(module.path(), name)
              : null;
      case Reference.ToModule call ->
          declared("module", call.call(), module.calls().keySet(), traversal) ? module(call) : null;
      case Reference.ToResource resource -> resource(resource.name(), traversal, place);
      case Reference.ToContext context -> context(context, traversal, place);
      case Reference.ToSelf _ ->
          place.self()
              ? null
              : refuse(
                  "\"self\" is not available here",
                  "Only provisioners, connections and postconditions can refer to their own"
                      + " object.",
                  traversal);
      case Reference.Malformed(String expected) -> refuse("Invalid reference", expected, traversal);
    };
  }

  @Nullable Node action(ActionTrigger.Entry entry) {
    if (module.resources().containsKey(entry.action())) {
      return new Node.Block(new ConfigResource(module.path(), entry.action()));
    }
    diagnostics.error(
        "Undeclared action",
        "%s declares no %s.%s"
            .formatted(
                where(),
                entry.action(),
                hint(entry.action().toString(), module.resources().keySet())),
        entry.range());
    return null;
  }

  private boolean declared(String kind, String name, Set<String> names, Traversal traversal) {
    if (names.contains(name)) {
      return true;
    }
    refuse(
        "Undeclared " + kind,
        "%s declares no %s named \"%s\".%s".formatted(where(), kind, name, hint(name, names)),
        traversal);
    return false;
  }

  private Node module(Reference.ToModule call) {
    ModulePath child = module.path().child(call.call());
    String output = call.output();
    return output != null && configuration.module(child).outputs().containsKey(output)
        ? new Node.Result(child, output)
        : new Node.Completion(child);
  }

  private @Nullable Node resource(ResourceName name, Traversal traversal, Place place) {
    Resource resource = module.resources().get(name);
    if (resource == null) {
      ResourceName asData = new ResourceName(ResourceMode.DATA, name.type(), name.name());
      String hint =
          module.resources().containsKey(asData)
              ? " Did you mean \"" + asData + "\"?"
              : hint(name.toString(), module.resources().keySet());
      if (hint.isEmpty()) {
        hint =
            Suggestions.hint(
                traversal.root(),
                List.of("var", "local", "module", "data", "each", "count", "path"));
      }
      return refuse(
          "Undeclared resource", "%s declares no %s.%s".formatted(where(), name, hint), traversal);
    }
    if (resource.check() != null && !resource.check().equals(place.check())) {
      return refuse(
          "Data source belongs to a check",
          "%s can be read only inside check \"%s\".".formatted(name, resource.check()),
          traversal);
    }
    return new Node.Block(new ConfigResource(module.path(), name));
  }

  private @Nullable Node context(Reference.ToContext context, Traversal traversal, Place place) {
    List<String> attributes =
        switch (context.object()) {
          case "count" -> List.of("index");
          case "each" -> List.of("key", "value");
          case "path" -> List.of("module", "root", "cwd");
          default -> List.of("workspace", "applying");
        };
    if (!attributes.contains(context.attribute())) {
      return refuse(
          "Unknown attribute",
          "\"%s\" has no \"%s\", only: %s."
              .formatted(context.object(), context.attribute(), String.join(", ", attributes)),
          traversal);
    }
    String missing =
        context.object().equals("count") && !place.count()
            ? "count"
            : context.object().equals("each") && !place.each() ? "for_each" : null;
    return missing == null
        ? null
        : refuse(
            "\"" + context.object() + "\" is not available here",
            "%s.%s exists only in the other arguments of a block that sets %s."
                .formatted(context.object(), context.attribute(), missing),
            traversal);
  }

  private String hint(String name, Set<?> declared) {
    return mistakes < MOST_HINTS
        ? Suggestions.hint(name, declared.stream().map(Object::toString).toList())
        : "";
  }

  private String where() {
    return module.path().isRoot() ? "The root module" : "The module in " + module.directory();
  }

  private @Nullable Node refuse(String summary, String detail, Traversal traversal) {
    mistakes++;
    diagnostics.error(summary, detail, traversal.range());
    return null;
  }
}
