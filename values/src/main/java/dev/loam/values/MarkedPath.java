package dev.loam.values;

/** The marks on one part of a value. */
@Internal
public record MarkedPath(ValuePath path, Marks marks) {}
