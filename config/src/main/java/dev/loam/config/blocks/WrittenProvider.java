package dev.loam.config.blocks;

import dev.loam.config.tree.ProviderBlock;

/** A provider block. An empty one in a child module may only stand for what the caller passes. */
public record WrittenProvider(ProviderBlock block, boolean empty) {}
