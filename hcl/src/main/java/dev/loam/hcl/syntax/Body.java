package dev.loam.hcl.syntax;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.values.Internal;
import java.util.List;
import java.util.Map;

/** The inside of a file or a block. JSON tells arguments from blocks only by a schema. */
public interface Body {
  /** What a schema asked for, and a body of everything else. */
  record Partial(Content content, Body remaining) {}

  /** Reads the body, and reports anything in it that the schema does not name. */
  Content content(BodySchema schema, Diagnostics diagnostics);

  /** Reads the part of the body that the schema names. */
  Partial partialContent(BodySchema schema, Diagnostics diagnostics);

  /** Reads a body that holds arguments of any name and no blocks. */
  Map<String, Attribute> attributes(Diagnostics diagnostics);

  /** Every free reference, through nested blocks, without the iterators of dynamic blocks. */
  List<Traversal> references();

  /** Every function call, through nested blocks. */
  @Internal
  List<FunctionCall> calls();

  /** Every reference with a computed index, through nested blocks. */
  @Internal
  default List<Indexing> indexings() {
    return new Uses().body(this).indexings();
  }

  /** Whether the name is written as a block. JSON never says so. */
  @Internal
  boolean hasBlock(String type);

  /** Where a missing argument is reported. */
  Range range();

  static Body empty(Range range) {
    return new NativeBody(Map.of(), List.of(), range);
  }
}
