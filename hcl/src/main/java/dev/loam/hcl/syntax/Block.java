package dev.loam.hcl.syntax;

import dev.loam.hcl.source.Range;
import java.util.List;

/** A block. Its header runs from the type to the last label. */
public record Block(
    String type, List<String> labels, List<Range> labelRanges, Body body, Range header) {}
