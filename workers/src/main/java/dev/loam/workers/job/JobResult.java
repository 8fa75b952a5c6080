package dev.loam.workers.job;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.workers.parcel.Parcel;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a job ended.
 *
 * @param value null if the job failed with {@code errors}
 * @param batches how many batches of output went ahead
 * @param written the files that it wrote, if any
 * @param secrets those that must be masked where the value is shown
 */
public record JobResult(
    String worker,
    @Nullable Object value,
    List<Diagnostic> errors,
    int batches,
    Telling.Batch output,
    Parcel.@Nullable Sent written,
    Set<String> secrets) {}
