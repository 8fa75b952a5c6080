package dev.loam.hcl.syntax;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The arguments and blocks of a body that a schema asked for, in source order. */
public record Content(Map<String, Attribute> attributes, List<Block> blocks) {
  public @Nullable Attribute attribute(String name) {
    return attributes.get(name);
  }

  public @Nullable Expression expression(String name) {
    Attribute attribute = attributes.get(name);
    return attribute == null ? null : attribute.expression();
  }

  public List<Block> blocks(String type) {
    return blocks.stream().filter(block -> block.type().equals(type)).toList();
  }
}
