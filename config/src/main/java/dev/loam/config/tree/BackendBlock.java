package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Body;

/** The root module's backend. */
public record BackendBlock(String type, Body body, Range range) {}
