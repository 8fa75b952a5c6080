package dev.loam.hcl.syntax;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.values.Internal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A body in the native syntax. Its range is the opening brace, or the start of the file. */
@Internal
public record NativeBody(Map<String, Attribute> arguments, List<Block> blocks, Range range)
    implements Body {
  @Override
  public Content content(BodySchema schema, Diagnostics diagnostics) {
    for (Attribute argument : arguments.values()) {
      if (!schema.attributes().containsKey(argument.name())) {
        BodyErrors.unexpectedArgument(argument.name(), argument.nameRange(), schema, diagnostics);
      }
    }
    for (Block block : blocks) {
      if (!schema.blocks().containsKey(block.type())) {
        BodyErrors.unexpectedBlock(block, schema, diagnostics);
      }
    }
    return partialContent(schema, diagnostics).content();
  }

  @Override
  public Partial partialContent(BodySchema schema, Diagnostics diagnostics) {
    Map<String, Attribute> taken = new LinkedHashMap<>();
    Map<String, Attribute> left = new LinkedHashMap<>();
    arguments.forEach((name, argument) ->
        (schema.attributes().containsKey(name) ? taken : left).put(name, argument));
    BodyErrors.checkRequired(schema, taken, range, diagnostics);
    List<Block> takenBlocks = new ArrayList<>();
    List<Block> leftBlocks = new ArrayList<>();
    for (Block block : blocks) {
      List<String> labels = schema.blocks().get(block.type());
      if (labels == null) {
        leftBlocks.add(block);
      } else if (labels.size() == block.labels().size()) {
        takenBlocks.add(block);
      } else {
        wrongLabels(block, labels, diagnostics);
      }
    }
    return new Partial(new Content(taken, takenBlocks), new NativeBody(left, leftBlocks, range));
  }

  private static void wrongLabels(Block block, List<String> labels, Diagnostics diagnostics) {
    String form =
        block.type()
            + labels.stream().map(label -> " \"" + label + "\"").collect(Collectors.joining());
    String detail = "This block is written " + form + " { ... }.";
    if (block.labels().size() > labels.size()) {
      diagnostics.error("Too many block labels", detail, block.labelRanges().get(labels.size()));
    } else {
      diagnostics.error("Missing block label", detail, block.body().range());
    }
  }

  @Override
  public Map<String, Attribute> attributes(Diagnostics diagnostics) {
    for (Block block : blocks) {
      diagnostics.error(
          "Unexpected block",
          "Only arguments belong here. To set \""
              + block.type()
              + "\", write "
              + block.type()
              + " = { ... }.",
          block.header());
    }
    return arguments;
  }

  @Override
  public List<Traversal> references() {
    return new Uses().body(this).references();
  }

  @Override
  public List<FunctionCall> calls() {
    return new Uses().body(this).calls();
  }

  @Override
  public boolean hasBlock(String type) {
    return blocks.stream().anyMatch(block -> block.type().equals(type));
  }
}
