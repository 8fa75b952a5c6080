package dev.loam.differential.history;

import dev.loam.differential.history.Item.Argument;
import dev.loam.differential.history.Item.Block;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One plan and its apply.
 *
 * @param modules a block for each folder, labelled with its name
 * @param remote what the state file that data sources read holds at the time
 */
public record HistoryStep(List<Item> modules, int remote, List<String> flags) {
  public static final String ROOT = ".";
  public static final String REMOTE_FILE = "remote.tfstate";

  public boolean has(String flag) {
    return flags.stream().anyMatch(each -> each.split("=")[0].equals(flag));
  }

  /** The same, where another provider has all the resources. */
  public HistoryStep providedBy(String source) {
    Argument entry = Argument.of("other", "{ source = \"" + source + "\" }");
    Block settings = Block.of("terraform", Block.of("required_providers", entry));
    List<Item> changed = new ArrayList<>();
    for (Item module : modules) {
      Stream<Item> items = itemsOf(module.label()).stream().map(HistoryStep::withProvider);
      changed.add(new Block(module.label(), Stream.concat(Stream.of(settings), items).toList()));
    }
    return new HistoryStep(List.copyOf(changed), remote, flags);
  }

  private static Item withProvider(Item item) {
    return item instanceof Block(String label, List<Item> items) && label.startsWith("resource ")
        ? new Block(
            label,
            Stream.concat(Stream.of(Argument.of("provider", "other")), items.stream()).toList())
        : item;
  }

  /**
   * The folder of each module call by its path, such as {@code m1.m2}. The root's path is empty.
   */
  public Map<String, String> calls() {
    Map<String, String> calls = new LinkedHashMap<>();
    addCalls("", ROOT, calls);
    return calls;
  }

  private void addCalls(String path, String folder, Map<String, String> calls) {
    calls.put(path, folder);
    for (Item item : itemsOf(folder)) {
      if (item instanceof Block block && block.label().startsWith("module ")) {
        String name = block.label().split("\"")[1];
        for (Item inner : block.items()) {
          if (inner instanceof Argument source && source.label().equals("source")) {
            String called = source.value().replaceAll("[\"./]", "");
            addCalls(path.isEmpty() ? name : path + "." + name, called, calls);
          }
        }
      }
    }
  }

  private List<Item> itemsOf(String folder) {
    for (Item module : modules) {
      if (module instanceof Block block && block.label().equals(folder)) {
        return block.items();
      }
    }
    return List.of();
  }

  public SortedMap<String, String> files() {
    SortedMap<String, String> files = new TreeMap<>();
    for (String folder : calls().values()) {
      files.put(
          folder.equals(ROOT) ? "main.tf" : folder + "/main.tf",
          itemsOf(folder).stream().map(Item::text).collect(Collectors.joining()));
    }
    if (files.values().stream().anyMatch(text -> text.contains(REMOTE_FILE))) {
      files.put(
          REMOTE_FILE,
          """
          {"version":4,"serial":1,"lineage":"remote","outputs":{"v":{"value":"remote%d","type":"string"}}}
          """
              .formatted(remote));
    }
    return files;
  }
}
