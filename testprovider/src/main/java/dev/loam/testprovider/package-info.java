/** A scriptable provider for tests, run as a real process. */
@NullMarked
package dev.loam.testprovider;

import org.jspecify.annotations.NullMarked;
