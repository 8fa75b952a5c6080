package dev.loam.views.text;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Node;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceMode;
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
    SortedSet<String> nodes = new TreeSet<>(NameMap.ORDER);
    Digraph<String> named = new Digraph<>();
    for (Node node : graph.nodes()) {
      String shape =
          node instanceof Node.Block
              ? "box"
              : node instanceof Node.ProviderSetup
                  ? "diamond"
                  : node instanceof Node.Input && node.module().isRoot() ? "note" : null;
      if (shape != null) {
        nodes.add(
            "\t\t%s [label = %s, shape = \"%s\"]\n".formatted(name(node), quote(node), shape));
      }
      named.add(name(node));
      for (Node needed : graph.prerequisites(node)) {
        named.require(name(node), name(needed));
        if (needed instanceof Node.ProviderSetup) {
          named.require(quote("[root] " + needed + " (close)"), name(node));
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

  private static String name(Node node) {
    return quote(
        "[root] "
            + switch (node) {
              case Node.Call(ModulePath child) -> child + " (expand)";
              case Node.Completion(ModulePath module) ->
                  module.isRoot() ? "root" : module + " (close)";
              case Node.ProviderSetup _ -> node;
              case Node.Input _ when node.module().isRoot() -> node;
              default -> node + " (expand)";
            });
  }

  private static String quote(Object name) {
    return "\"" + name.toString().replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
  }
}
