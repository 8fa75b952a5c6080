package dev.loam.config.decode;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.Nesting;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which names of a schema a given body writes as arguments, and which as blocks. */
final class BodyShape {
  static final String DYNAMIC = "dynamic";

  private static final List<String> KEY_LABEL = List.of("key");
  private static final List<String> DYNAMIC_LABEL = List.of("type");
  private static final BodySchema DYNAMIC_ONLY =
      new BodySchema(Map.of(), Map.of(DYNAMIC, DYNAMIC_LABEL));

  private final ObjectSchema schema;
  private final Map<String, NestedSchema> attributesAsBlocks = new HashMap<>();

  BodyShape(Body body, ObjectSchema schema) {
    this.schema = schema;
    Set<String> dynamicTypes = null;
    for (int i = 0; i < schema.attributes().size(); i++) {
      String name = schema.attributes().keyAt(i);
      Type type = schema.attributes().valueAt(i).type();
      if (type instanceof Type.CollectionType collection
          && !(type instanceof Type.MapType)
          && collection.element() instanceof Type.ObjectType element) {
        dynamicTypes = dynamicTypes == null ? dynamicTypes(body) : dynamicTypes;
        if ((body.hasBlock(name) || dynamicTypes.contains(name)) && fitsLegacySdk(schema)) {
          ObjectSchema inner =
              ObjectSchema.of(
                  element
                      .attributes()
                      .mapValues((_, attribute) -> AttributeSchema.optional(attribute)));
          attributesAsBlocks.put(
              name,
              new NestedSchema(
                  type instanceof Type.SetType ? Nesting.SET : Nesting.LIST, inner, 0, 0));
        }
      }
    }
  }

  private static Set<String> dynamicTypes(Body body) {
    Set<String> types = new HashSet<>();
    body.partialContent(DYNAMIC_ONLY, new Diagnostics())
        .content()
        .blocks()
        .forEach(block -> types.add(madeType(block)));
    return types;
  }

  /** Only the legacy SDK presents blocks as attributes, so only its schemas accept both forms. */
  private static boolean fitsLegacySdk(ObjectSchema schema) {
    return schema.attributes().values().stream()
            .noneMatch(attribute -> attribute.nested() != null || attribute.type().hasAny())
        && schema.blocks().values().stream()
            .allMatch(block ->
                block.nesting() != Nesting.MAP
                    && block.nesting() != Nesting.GROUP
                    && fitsLegacySdk(block.object()));
  }

  /** The type of a block, or of the blocks that a dynamic block makes. */
  static String madeType(Block block) {
    return block.type().equals(DYNAMIC) ? block.labels().getFirst() : block.type();
  }

  /** The schema of the blocks of that name, or null if the name is not written as blocks. */
  @Nullable NestedSchema blocks(String name) {
    NestedSchema blocks = schema.blocks().get(name);
    return blocks == null ? attributesAsBlocks.get(name) : blocks;
  }

  BodySchema syntax() {
    Map<String, Boolean> arguments =
        schema.attributes().mapValues((_, attribute) -> attribute.required());
    Map<String, List<String>> blocks = new HashMap<>();
    blocks.put(DYNAMIC, DYNAMIC_LABEL);
    if (!attributesAsBlocks.isEmpty()) {
      arguments = new LinkedHashMap<>(arguments);
      arguments.keySet().removeAll(attributesAsBlocks.keySet());
      attributesAsBlocks.keySet().forEach(name -> blocks.put(name, List.of()));
    }
    schema
        .blocks()
        .forEach((name, block) ->
            blocks.put(name, block.nesting() == Nesting.MAP ? KEY_LABEL : List.of()));
    return new BodySchema(arguments, blocks);
  }
}
