/** Starts provider processes, connects to them and explains how they failed. */
@NullMarked
package dev.loam.plugins.launch;

import org.jspecify.annotations.NullMarked;
