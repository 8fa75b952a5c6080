package dev.loam.workers.store;

/**
 * Names something in a run's store. The digest is of the encrypted bytes, so it tells nothing of
 * them.
 */
public record BlobRef(String name, String digest) {}
