package dev.loam.hcl.syntax;

import dev.loam.hcl.source.Range;
import dev.loam.values.Internal;
import java.util.List;

/**
 * {@code name(arguments)}. The name includes any namespace, as in {@code provider::aws::arn_parse}.
 *
 * @param expandsLast whether the last argument is followed by {@code ...}
 */
@Internal
public record FunctionCall(
    String name, Range nameRange, List<Expression> arguments, boolean expandsLast, Range range)
    implements Expression {}
