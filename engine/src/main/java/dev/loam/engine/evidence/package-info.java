/** Gathers what a provider had been given, for the errors that it reports. */
@NullMarked
package dev.loam.engine.evidence;

import org.jspecify.annotations.NullMarked;
