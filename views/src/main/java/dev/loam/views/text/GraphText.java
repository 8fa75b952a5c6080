package dev.loam.views.text;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Node;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.plan.Invocation;
import dev.loam.values.NameMap;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Graphs in the DOT language, with nodes named as Terraform names them. */
public final class GraphText {
  /** By module, and in each the data sources first. */
  private static final Comparator<ConfigResource> ORDER =
      Comparator.comparing((ConfigResource each) -> each.module().toString(), NameMap.ORDER)
          .thenComparing(each -> each.name().mode() != ResourceMode.DATA)
          .thenComparing(Comparator.naturalOrder());

  /** A piece of a run's work. */
  public sealed interface Item {}

  public record OfNode(Node node) implements Item {}

  public record OfObject(ObjectAddress address, ProviderAddress provider, Fate fate)
      implements Item {}

  public record OfAction(Invocation invocation) implements Item {}

  public enum Fate {
    STAYS,
    DESTROYED,
    FORGOTTEN
  }

  private GraphText() {}

  /** Resources alone, grouped by module. */
  public static String ofResources(Digraph<ConfigResource> graph) {
    StringBuilder text =
        new StringBuilder(
            """
            digraph G {
              rankdir = "RL";
              node [shape = rect, fontname = "sans-serif"];
            """);
    Map<String, List<ConfigResource>> modules =
        graph.nodes().stream()
            .sorted(ORDER)
            .collect(
                Collectors.groupingBy(
                    resource -> resource.module().toString(),
                    () -> new TreeMap<>(NameMap.ORDER),
                    Collectors.toList()));
    modules.forEach((module, resources) -> {
      boolean root = module.isEmpty();
      text.append(
          root
              ? ""
              : "  subgraph %s {\n    label = %s\n    fontname = \"sans-serif\"\n"
                  .formatted(quote("cluster_" + module), quote(module)));
      resources.forEach(resource ->
          text.append(
              "%s%s [label=%s];\n"
                  .formatted(root ? "  " : "    ", quote(resource), quote(resource.name()))));
      text.append(root ? "" : "  }\n");
    });
    modules.values().stream()
        .flatMap(List::stream)
        .forEach(resource ->
            graph.prerequisites(resource).stream()
                .sorted(ORDER)
                .forEach(needed ->
                    text.append("  " + quote(resource) + " -> " + quote(needed) + ";\n")));
    return text.append("}\n").toString();
  }

  /** Everything that is worked out: values, modules and providers too. */
  public static String ofAll(Digraph<Node> graph) {
    Digraph<Item> work = new Digraph<>();
    for (Node node : graph.nodes()) {
      work.add(new OfNode(node));
      graph
          .prerequisites(node)
          .forEach(needed -> work.require(new OfNode(node), new OfNode(needed)));
    }
    return ofWork(work);
  }

  public static String ofWork(Digraph<Item> graph) {
    SortedSet<String> nodes = new TreeSet<>(NameMap.ORDER);
    Digraph<String> named = new Digraph<>();
    for (Item item : graph.nodes()) {
      String name = name(item);
      String look =
          switch (item) {
            case OfObject object -> look(object.address().resource().config(), "box");
            case OfNode(Node.Block node) -> look(node, "box");
            case OfNode(Node.ProviderSetup node) -> look(node, "diamond");
            case OfNode(Node.Input node) when node.module().isRoot() -> look(node, "note");
            case OfNode _, OfAction _ -> null;
          };
      if (look != null) {
        nodes.add("\t\t" + name + " " + look + "\n");
      }
      named.add(name);
      if (item instanceof OfObject object
          && graph.nodes().contains(new OfNode(new Node.ProviderSetup(object.provider())))) {
        named.require(quote("[root] " + object.provider() + " (close)"), name);
      }
      for (Item needed : graph.prerequisites(item)) {
        named.require(name, name(needed));
        if (needed instanceof OfNode(Node.ProviderSetup provider)) {
          named.require(quote("[root] " + provider + " (close)"), name);
        }
      }
    }
    String root = name(new Node.Completion(ModulePath.ROOT));
    List.copyOf(named.nodes()).stream()
        .filter(node -> !node.equals(root))
        .forEach(node -> named.require(root, node));
    Digraph<String> reduced = named.reduced();
    SortedSet<String> edges = new TreeSet<>(NameMap.ORDER);
    reduced
        .nodes()
        .forEach(node ->
            reduced
                .prerequisites(node)
                .forEach(needed -> edges.add("\t\t" + node + " -> " + needed + "\n")));
    return "digraph {\n\tcompound = \"true\"\n\tnewrank = \"true\"\n\tsubgraph \"root\" {\n"
        + String.join("", nodes)
        + String.join("", edges)
        + "\t}\n}\n";
  }

  private static String look(Object label, String shape) {
    return "[label = %s, shape = \"%s\"]".formatted(quote(label), shape);
  }

  private static String name(Item item) {
    return switch (item) {
      case OfNode(Node node) -> name(node);
      case OfAction(Invocation invocation) ->
          quote(
              "[root] "
                  + invocation
                  + (invocation.trigger() instanceof Invocation.Trigger trigger
                      ? " %s %d.%d"
                          .formatted(
                              trigger.moment().keyword(), trigger.block(), trigger.position())
                      : ""));
      case OfObject(ObjectAddress address, ProviderAddress _, Fate fate) -> {
        String deposed = address.isCurrent() ? "" : " deposed " + address.deposed();
        yield quote(
            "[root] "
                + address.instance()
                + switch (fate) {
                  case STAYS -> "";
                  case DESTROYED -> " (destroy" + deposed + ")";
                  case FORGOTTEN -> " (forget" + deposed + ")";
                });
      }
    };
  }

  private static String name(Node node) {
    return quote(
        "[root] "
            + switch (node) {
              case Node.Call(ModulePath child) -> child + " (expand)";
              case Node.Completion(ModulePath module) ->
                  module.isRoot() ? "root" : module + " (close)";
              case Node.ProviderSetup _, Node.Triggering _ -> node;
              case Node.Input _ when node.module().isRoot() -> node;
              default -> node + " (expand)";
            });
  }

  private static String quote(Object name) {
    return "\"" + name.toString().replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
  }
}
