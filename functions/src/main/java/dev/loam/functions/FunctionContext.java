package dev.loam.functions;

import dev.loam.hcl.eval.FunctionTable;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What the built-in functions know of the world.
 *
 * @param workingDirectory what relative paths start from
 * @param homeDirectory what {@code ~} stands for
 * @param pure makes {@code timestamp}, {@code uuid} and {@code bcrypt} unknown, as they are until
 *     apply
 * @param planTimestamp if null, the function of that name gives an unknown
 * @param extra more functions, such as those of providers; templates can call them too
 */
public record FunctionContext(
    Path workingDirectory,
    @Nullable Path homeDirectory,
    boolean pure,
    @Nullable Instant planTimestamp,
    FunctionTable extra) {}
