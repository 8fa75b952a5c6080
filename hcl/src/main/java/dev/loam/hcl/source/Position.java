package dev.loam.hcl.source;

/** A place in a file. Lines and columns count from 1, columns in grapheme clusters. */
public record Position(int line, int column, int byteOffset) {}
