package dev.loam.functions.gzip;

/** A member of a Huffman code's alphabet, and the plain bits that follow it. */
record Symbol(int number, int extra, int extraBits) {}
