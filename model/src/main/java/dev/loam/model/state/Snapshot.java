package dev.loam.model.state;

/**
 * A state as it was stored. The lineage names its history, and the serial its place in that
 * history.
 */
public record Snapshot(State state, String lineage, long serial, String writerVersion) {}
