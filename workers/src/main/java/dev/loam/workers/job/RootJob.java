package dev.loam.workers.job;

import dev.loam.workers.parcel.Parcel;
import java.util.List;
import java.util.Set;

/** A task, with all that a worker needs for it. {@code key} names it within its run. */
public record RootJob(
    String key, RunBrief brief, List<Parcel.Sent> files, Set<String> localFolders, RootTask task) {}
